"""The node and edge tables of a corpus."""

from collections.abc import Collection
from itertools import islice
from pathlib import Path

import pyarrow as pa

from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.corpus.token_table import read_tokens
from avgraph.lang.graphs import Graph, build_graph
from avgraph.papers.siamese import schemas

TEXTS_AT_ONCE = 200


def write_graphs(tokens: Path, reduced_labels: Collection[str], nodes: Path, edges: Path) -> None:
    graphs = (
        (doc_id, build_graph(text, reduced_labels))
        for doc_id, text in track(read_tokens(tokens), "Building graphs")
    )
    with (
        tables.writing(nodes, schemas.NODES) as node_writer,
        tables.writing(edges, schemas.EDGES) as edge_writer,
    ):
        while some := list(islice(graphs, TEXTS_AT_ONCE)):
            node_table, edge_table = graph_tables(some)
            node_writer.write_table(node_table)
            edge_writer.write_table(edge_table)


def graph_tables(graphs: list[tuple[str, Graph]]) -> tuple[pa.Table, pa.Table]:
    """Return the nodes and the edges of each (doc_id, graph)."""
    nodes = ((i, n, *node) for i, graph in graphs for n, node in enumerate(graph.nodes))
    edges = ((i, *edge) for i, graph in graphs for edge in graph.edges)
    return tables.from_rows(schemas.NODES, nodes), tables.from_rows(schemas.EDGES, edges)
