"""One method on one fold: fit and calibrate on the other authors, then answer the fold's pairs."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from avgraph import tables
from avgraph.comparison.peers import PEERS, Pairs, Scorer, Signed
from avgraph.likelihood import fit_log_ratio, log10_ratio, probability
from avgraph.measures import CONSTANT_ANSWER
from avgraph.settings import Cell, SplitSettings, TrainingSettings, VerifierSettings
from avgraph.siamese.model import Description, SiameseModel
from avgraph.siamese.training import LabelledPairs, fit, pack
from avgraph.splits.folds import author_folds, matched_pairs
from avgraph.splits.usable import Text
from avgraph.tokens.tagging import read_writings
from avgraph.verifier.judge import Judge
from avgraph.verifier.training import manageable, train_verifier

CALIBRATION_PAIRS = 1000
PAPERS_BEST = Cell(graph="short", convolution="LEConv", layers=2)
FORMS: dict[str, dict[str, Any]] = {  # of the verifier, as changes to its settings
    "verifier": {},
    "graph_network": {"views": ["graph"]},
    "linear_graph": {"views": ["graph"], "network_steps": 0},
}

Method = Callable[[Pairs], np.ndarray]  # returns each pair's log10 LR


@dataclass(frozen=True)
class Training:
    """The authors that a method may learn from."""

    labels: list[Text]
    texts: list[Signed]
    settings: Mapping[str, Any]

    def pairs(self, rows: np.ndarray, count: int) -> LabelledPairs:
        pairs = matched_pairs(self.labels, rows, count, self.settings["seed"])
        return LabelledPairs(pairs, np.arange(len(pairs)) % 2 == 0)

    def calibrated(self, scorer: Scorer, pairs: LabelledPairs) -> Method:
        scores = scorer([(self.texts[a], self.texts[b]) for a, b in pairs.graphs])
        centre = scores.mean(0)

        def features(scores: np.ndarray) -> np.ndarray:
            return np.column_stack([scores - centre, np.ones(len(scores))])

        weights = fit_log_ratio(features(scores), pairs.same)
        return lambda new: features(scorer(new)) @ weights


def run_trial(
    method: str,
    fold: int,
    documents: Path,
    folds: Path,
    pairs: Path,
    settings: Mapping[str, Any],
    output: Path,
) -> None:
    rows = {row[0]: row for row in tables.read_rows(documents)}
    signed = {doc_id: Signed(row[4], row[1]) for doc_id, row in rows.items()}
    others = [doc_id for doc_id, home in tables.read_rows(folds) if home != fold]
    training = Training([Text(*rows[i][:4]) for i in others], [signed[i] for i in others], settings)
    answer = _fit(method, training)
    tested = [row for row in tables.read_rows(pairs) if row[0] == fold][
        : settings.get("slow_pairs")
    ]
    start = time.process_time()
    ratios = answer([(signed[a], signed[b]) for _, a, b, _ in tested])
    seconds = (time.process_time() - start) / len(tested)
    answers = zip(tested, probability(ratios).tolist(), ratios.tolist(), strict=True)
    tables.write_rows(
        output, tables.COMPARED, ((method, *r, p, lr, seconds) for r, p, lr in answers)
    )


def _fit(method: str, training: Training) -> Method:
    if method == "constant":
        return lambda pairs: log10_ratio(np.full(len(pairs), CONSTANT_ANSWER))
    if method in PEERS:
        count = training.settings.get("slow_pairs", 2 * CALIBRATION_PAIRS) // 2
        scorer = PEERS[method](training.texts, training.settings["seed"])
        return training.calibrated(scorer, training.pairs(np.arange(len(training.texts)), count))
    if method == "siamese":
        return _siamese(training)
    return _verifier(training, VerifierSettings(**training.settings["verifier"] | FORMS[method]))


def _siamese(training: Training) -> Method:
    settings = training.settings
    schedule, limits = TrainingSettings(**settings["training"]), SplitSettings(**settings["split"])
    about = Description(
        cell=PAPERS_BEST, widths=schedule.widths, reduced_labels=settings["short"], min_tokens=1
    )
    validation, *others = author_folds(training.labels, 8)
    train = training.pairs(np.concatenate(others), limits.max_pairs.train)
    held_out = training.pairs(validation, limits.max_pairs.validation)
    graphs = pack(
        about.graphs([text for text, _ in training.texts]), about.cell, torch.device("cpu")
    )
    model = SiameseModel(
        about, fit(graphs, train, held_out, about.cell, schedule, settings["seed"])[0]
    )
    return training.calibrated(
        lambda pairs: model.logits([((a.text,), b.text) for a, b in pairs])[:, None], held_out
    )


def _verifier(training: Training, settings: VerifierSettings) -> Method:
    seed, min_tokens = training.settings["seed"], training.settings["min_tokens"]
    contents = dict(zip(training.labels, training.texts, strict=True))
    texts = manageable(training.labels, settings.max_texts, seed)
    writings = list(read_writings([contents[text].text for text in texts]))
    judge = Judge(train_verifier(texts, writings, settings, min_tokens, seed, "a fold"))
    return lambda pairs: np.array(
        [verdict.log10_lr for verdict in judge.decide_all([((a.text,), b.text) for a, b in pairs])]
    )
