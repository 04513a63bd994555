"""The node and edge tables of a corpus: the graphs of lang/graphs.py, for many texts at once."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.lang.labels import LABELS, OTHER, PUNCTUATION, with_stand_ins
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.settings import GraphRecipe


def write_graphs(tokens: Iterable[pa.Table], recipe: GraphRecipe, nodes: Path, edges: Path) -> None:
    with (
        tables.writing(nodes, schemas.NODES) as node_writer,
        tables.writing(edges, schemas.EDGES) as edge_writer,
    ):
        for group in track(tokens, "Building graphs"):
            node_table, edge_table = graph_tables(group, recipe)
            tables.write_group(node_writer, node_table)
            tables.write_group(edge_writer, edge_table)


def graph_tables(tokens: pa.Table, recipe: GraphRecipe) -> tuple[pa.Table, pa.Table]:
    """Return the nodes and edges of whole texts: rows of tokens, or for dependencies, of parses."""
    if recipe.edges == "dependency":
        tokens = _as_tokens(tokens)
    reduced = pc.is_in(
        tokens["tag"], pa.array([*with_stand_ins(recipe.reduced_labels)], tables.TEXT)
    )
    words = pc.if_else(reduced, tokens["tag"], tokens["word"])
    text, word, tag = map(_numbered, (tokens["doc_id"], words, tokens["tag"]))
    node = _numbered((text * (word.max(initial=0) + 1) + word) * 256 + tag)
    holders = _firsts(node)
    within = np.arange(len(holders)) - np.searchsorted(text[holders], text[holders])
    nodes = {"doc_id": tokens["doc_id"].take(holders), "node": within, "word": words.take(holders)}
    nodes |= {"tag": tokens["tag"].take(holders), "count": np.bincount(node)}

    sources, targets = _links(tokens, text, recipe)
    link = _numbered(node[sources] * len(holders) + node[targets])
    counts, links_each, first = np.bincount(link), np.bincount(text[sources]), _firsts(link)
    kept = node[sources[first]] != node[targets[first]]  # loops count, but are dropped
    sources, targets, counts = sources[first[kept]], targets[first[kept]], counts[kept]
    edges = {"doc_id": tokens["doc_id"].take(sources), "count": counts}
    edges |= {"source": within[node[sources]], "target": within[node[targets]]}
    edges |= {"weight": counts / links_each[text[sources]]}
    edges |= {"source_tag": tokens["tag"].take(sources), "target_tag": tokens["tag"].take(targets)}
    return tables.from_columns(schemas.NODES, nodes), tables.from_columns(schemas.EDGES, edges)


def _links(tokens: pa.Table, text: np.ndarray, recipe: GraphRecipe) -> tuple[np.ndarray, ...]:
    """Return the rows of the two tokens of each link, in the order of the texts."""
    rows = np.arange(len(tokens))
    if recipe.edges == "dependency":
        heads = rows - tokens["position"].to_numpy() + tokens["head"].to_numpy()
        return heads[heads != rows], rows[heads != rows]
    sources = rows.repeat(recipe.window)
    targets = (rows[:, None] + np.arange(1, recipe.window + 1)).ravel()
    inside = np.append(text, [-1] * recipe.window)[targets] == text[sources]
    return sources[inside], targets[inside]


def _as_tokens(parses: pa.Table) -> pa.Table:
    """Give a parser's words and tags the form of the paper's."""
    tags = pc.if_else(pc.is_in(parses["tag"], pa.array(LABELS)), parses["tag"], OTHER)
    tags = pc.if_else(pc.match_substring_regex(parses["word"], r"[\pL\pN]"), tags, PUNCTUATION)
    kept = parses.select(["doc_id", "position", "head"]).append_column("tag", tags)
    return kept.append_column("word", pc.utf8_lower(parses["word"]))


def _numbered(values: np.ndarray | pa.ChunkedArray) -> np.ndarray:
    """Number the distinct values in order of first appearance."""
    array = pa.array(values) if isinstance(values, np.ndarray) else values.combine_chunks()
    return array.dictionary_encode().indices.to_numpy().astype(np.int64)


def _firsts(numbers: np.ndarray) -> np.ndarray:
    """Return where each number first appears."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))
