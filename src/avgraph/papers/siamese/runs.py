"""One run of the grid: from the stage tables to its folder."""

import time
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save

from avgraph.base.files import write_bytes, write_json
from avgraph.base.provenance import provenance
from avgraph.corpus import tables
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.packing import GraphArrays
from avgraph.papers.siamese.settings import Cell, TrainingSettings
from avgraph.papers.siamese.training import LabelledPairs, fit, logits, pack
from avgraph.training.devices import device_name


class Workbench:
    """The pairs and one kind of graph, read once for any number of runs."""

    def __init__(
        self, nodes: Path, edges: Path, pairs: Path, lengths: Path, min_tokens: int
    ) -> None:
        tokens, self.rows = tables.read_column(lengths, "tokens"), tables.read_rows(pairs)
        self.scorable = [r for r in self.rows if min(tokens[r[1]], tokens[r[2]]) >= min_tokens]
        self.graphs = GraphArrays.read(nodes, edges, {i for r in self.scorable for i in r[1:3]})
        self.numbers = {doc_id: number for number, doc_id in enumerate(self.graphs.doc_ids)}

    def _labelled(self, *splits: str) -> LabelledPairs:
        chosen = [row for row in self.scorable if row[0] in splits]
        sides = [(self.numbers[a], self.numbers[b]) for _, a, b, _ in chosen]
        return LabelledPairs(np.array(sides, np.int64), np.array([row[3] for row in chosen]))

    def train(
        self, folder: Path, settings: TrainingSettings, device: torch.device, corpus: str
    ) -> None:
        """Write the weights, settings, losses and predictions of the run that `folder` names."""
        cell, seed = Cell.named(folder.parent.name), int(folder.name.removeprefix("seed"))
        start, packed = time.perf_counter(), pack(self.graphs, cell, device, settings.edge_scale)
        sets = self._labelled("train"), self._labelled("validation")
        network, losses, best_epoch = fit(packed, *sets, cell, settings, seed)
        found = logits(network, packed, self._labelled("validation", "test").graphs)
        held_out = (row for row in self.scorable if row[0] != "train")
        answers = dict(zip(held_out, found.double().sigmoid().tolist(), strict=True))
        write_bytes(folder / "weights.safetensors", save(network.cpu().state_dict()))
        record = {"cell": cell.model_dump(), "training": settings.model_dump(), "seed": seed}
        record |= {"best_epoch": best_epoch, "device": device.type, "hardware": device_name(device)}
        write_json(folder / "settings.json", record | provenance(start, corpus))
        tables.write_rows(folder / "losses.parquet", tables.LOSSES, losses)
        tables.write_rows(
            folder / "predictions.parquet",
            schemas.PREDICTIONS,
            ((*row, answers.get(row, 0.5)) for row in self.rows if row[0] != "train"),
        )
