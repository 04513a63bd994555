"""One run of the grid: from the stage tables to its folder."""

import hashlib
import json
import logging
import os
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save

from avgraph.base.files import file_sha256, write_bytes, write_json
from avgraph.base.provenance import provenance
from avgraph.corpus import tables
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.network import SiameseNetwork
from avgraph.papers.siamese.packing import GraphArrays
from avgraph.papers.siamese.settings import Cell, TrainingSettings
from avgraph.papers.siamese.training import LabelledPairs, fit, logits, pack
from avgraph.training.devices import device_name

log = logging.getLogger(__name__)
WEIGHTS, SETTINGS, LOSSES = "weights.safetensors", "settings.json", "losses.parquet"


@dataclass(frozen=True)
class Run:
    folder: Path
    cell: Cell
    training: TrainingSettings
    seed: int

    def recover(self, folders: Iterable[Path], fingerprint: str) -> bool:
        """Take the weights from one of these folders, if training would give the same."""
        for folder in folders:
            if _fingerprint_of(folder) == fingerprint:
                self.folder.mkdir(parents=True, exist_ok=True)
                for name in (WEIGHTS, LOSSES, SETTINGS):
                    os.replace(folder / name, self.folder / name)
                log.warning("Its pairs and settings are the same, so it is not trained again.")
                return True
        return False


def _fingerprint_of(folder: Path) -> str | None:
    try:
        record = json.loads((folder / SETTINGS).read_bytes())
        is_whole = all(file_sha256(folder / name) == sha for name, sha in record["files"].items())
    except (OSError, ValueError, KeyError):
        return None
    return record["fingerprint"] if is_whole else None


class _Pairs:
    """Some pairs, with the graphs of their texts."""

    def __init__(self, rows: list[tables.Row], nodes: Path, edges: Path) -> None:
        self.rows = rows
        self.graphs = GraphArrays.read(nodes, edges, {i for row in rows for i in row[1:3]})

    def labelled(self, *splits: str) -> LabelledPairs:
        numbers = {doc_id: number for number, doc_id in enumerate(self.graphs.doc_ids)}
        chosen = [row for row in self.rows if row[0] in splits]
        sides = [(numbers[a], numbers[b]) for _, a, b, _ in chosen]
        return LabelledPairs(np.array(sides, np.int64), np.array([row[3] for row in chosen]))


class Workbench:
    """The pairs on one kind of graph. Training never reads a test pair."""

    def __init__(
        self, nodes: Path, edges: Path, pairs: Path, lengths: Path, min_tokens: int
    ) -> None:
        tokens = tables.read_column(lengths, "tokens")
        self.rows = tables.read_rows(pairs)
        scorable = [r for r in self.rows if min(tokens[r[1]], tokens[r[2]]) >= min_tokens]
        self.learnt = _Pairs([row for row in scorable if row[0] != "test"], nodes, edges)
        self.held_out = _Pairs([row for row in scorable if row[0] != "train"], nodes, edges)

    def fingerprint(self, settings_and_code: str) -> str:
        """Return a digest of all that a run's weights depend on."""
        doc_ids, *arrays = vars(self.learnt.graphs).values()
        checksum = hashlib.sha256(repr((settings_and_code, self.learnt.rows, doc_ids)).encode())
        for array in arrays:
            checksum.update(np.ascontiguousarray(array).data)
        return checksum.hexdigest()[:16]

    def train(self, run: Run, device: torch.device, fingerprint: str, corpus_digest: str) -> None:
        """Write a run's weights, losses and settings."""
        start = time.perf_counter()
        packed = pack(self.learnt.graphs, run.cell, device, run.training.edge_scale)
        train = self.learnt.labelled("train")
        validation = self.learnt.labelled("validation")
        fitted = fit(packed, train, validation, run.cell, run.training, run.seed)
        if fitted.diverged:
            log.warning("Note: %s diverged. Lower `training.learning_rate`.", run.folder)
        write_bytes(run.folder / WEIGHTS, save(fitted.network.cpu().state_dict()))
        tables.write_rows(run.folder / LOSSES, schemas.LOSSES, fitted.losses)
        record = {
            "cell": run.cell.model_dump(),
            "training": run.training.model_dump(),
            "seed": run.seed,
            "best_epoch": fitted.best_epoch,
            "diverged": fitted.diverged,
            "edge_weights": fitted.network.uses_edge_weights,
            "device": device.type,
            "hardware": device_name(device),
            "fingerprint": fingerprint,
            "files": {name: file_sha256(run.folder / name) for name in (WEIGHTS, LOSSES)},
        }
        write_json(run.folder / SETTINGS, record | provenance(start, corpus_digest))

    def predict(self, run: Run, device: torch.device) -> None:
        """Write a trained run's answers. One that diverged has none, and nor has a short text."""
        answers = {}
        if not json.loads((run.folder / SETTINGS).read_bytes())["diverged"]:
            network = SiameseNetwork(run.cell, run.training.widths)
            network.load_state_dict(load_file(run.folder / WEIGHTS))
            packed = pack(self.held_out.graphs, run.cell, device, run.training.edge_scale)
            pairs = self.held_out.labelled("validation", "test").graphs
            found = logits(network.to(device), packed, pairs).double().sigmoid()
            answers = dict(zip(self.held_out.rows, found.tolist(), strict=True))
        tables.write_rows(
            run.folder / "predictions.parquet",
            schemas.PREDICTIONS,
            ((*row, answers.get(row, 0.5)) for row in self.rows if row[0] != "train"),
        )
