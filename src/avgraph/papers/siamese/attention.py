"""What each graph's best cell makes of the held-out texts: their vectors, and its attention."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
import torch
from safetensors.numpy import load_file
from torch import Tensor

from avgraph.corpus import tables
from avgraph.corpus.frames import read_frame
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.all_runs import write_frame
from avgraph.papers.siamese.grid import best_run, run_folder
from avgraph.papers.siamese.network import SiameseNetwork, attention_sum
from avgraph.papers.siamese.packing import GraphArrays, PackedGraphs
from avgraph.papers.siamese.settings import Cell, TrainingSettings
from avgraph.papers.siamese.training import GRAPHS_AT_ONCE, pack
from avgraph.training.weights import restore


def read_out_best_cells(
    metrics: Path, pairs: Path, graphs: list[tuple[Path, Path]], vectors: Path, attention: Path
) -> None:
    """Each of `graphs` is a kind's nodes and edges, which lie in a folder of its name."""
    scores = read_frame(metrics).filter(diverged=False)
    rows = [row for row in tables.read_rows(pairs) if row[0] != "train"]
    splits = {doc_id: split for split, *sides, _ in rows for doc_id in sides}
    with (
        tables.writing(vectors, schemas.VECTORS) as vector_writer,
        tables.writing(attention, schemas.ATTENTION) as attention_writer,
    ):
        for nodes, edges in graphs:
            kind = nodes.parent.name
            if kind not in scores["graph"]:
                continue
            cell, _ = best_run(scores, graph=kind)
            arrays = GraphArrays.read(nodes, edges, splits)
            by_node = pl.concat(map(pl.DataFrame, tables.groups(nodes, only=splits)))
            by_text = pl.DataFrame({"doc_id": arrays.doc_ids})
            by_text = by_text.with_columns(split=pl.col("doc_id").replace(splits))
            for seed in scores.filter(cell=cell)["seed"].unique().sort():
                embedded, weights = _read_out(run_folder(metrics.parent, cell, seed), arrays)
                run = {"cell": cell, "seed": seed, "graph": kind}
                write_frame(vector_writer, by_text.with_columns(vector=embedded), run)
                write_frame(attention_writer, by_node.with_columns(weight=weights), run)


def _read_out(run: Path, graphs: GraphArrays) -> tuple[pl.Series, pl.Series]:
    record = json.loads((run / "settings.json").read_bytes())
    cell, training = Cell(**record["cell"]), TrainingSettings(**record["training"])
    weights = load_file(run / "weights.safetensors")
    network = restore(SiameseNetwork(cell, training.widths), weights, "")
    pieces = pooled(network, pack(graphs, cell, edge_scale=training.edge_scale))
    vectors, attention = (torch.cat(part).numpy() for part in zip(*pieces, strict=True))
    return pl.Series(vectors), pl.Series(attention)


def pooled(network: SiameseNetwork, graphs: PackedGraphs) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield, for some graphs at a time, their vectors and each node's weight in its graph's."""
    count = len(graphs.node_counts)
    for rows in np.array_split(np.arange(count), math.ceil(count / GRAPHS_AT_ONCE)):
        batch = graphs.cut(rows, np.ones_like(rows))
        x = network.states(batch)
        scores = network.gate(x).squeeze(1)
        weights = [own.softmax(0) for own in scores.tensor_split(batch.starts[1:])]
        yield attention_sum(x, scores, batch), torch.cat(weights)
