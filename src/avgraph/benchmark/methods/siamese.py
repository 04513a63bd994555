"""The paper's best cell, calibrated on the authors that chose its epoch."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from avgraph.benchmark.calibrated import calibrate
from avgraph.corpus.folds import author_folds, matched_pairs
from avgraph.corpus.records import Case, Document
from avgraph.papers.siamese.model import Description, SiameseModel
from avgraph.papers.siamese.settings import Cell, SplitSettings, TrainingSettings
from avgraph.papers.siamese.training import LabelledPairs, fit, pack

PAPERS_BEST = Cell(graph="short", convolution="LEConv", layers=2)


class Siamese:
    calibrated = True

    def __init__(
        self, training: dict[str, Any], split: dict[str, Any], short: tuple[str, ...], seed: int
    ) -> None:
        self.seed, self.limits = seed, SplitSettings(**split).max_pairs
        self.training = TrainingSettings(**training)
        self.about = Description(
            cell=PAPERS_BEST, widths=self.training.widths, reduced_labels=short, min_tokens=1
        )

    def fit(self, documents: Sequence[Document]) -> None:
        def pairs(rows: np.ndarray, count: int) -> LabelledPairs:
            drawn = matched_pairs(documents, rows, count, self.seed)
            return LabelledPairs(drawn, np.arange(len(drawn)) % 2 == 0)

        validation, *others = author_folds(documents, 8)
        train = pairs(np.concatenate(others), self.limits.train)
        held_out = pairs(validation, self.limits.validation)
        graphs = pack(self.about.graphs([document.text for document in documents]), PAPERS_BEST)
        network, _ = fit(graphs, train, held_out, PAPERS_BEST, self.training, self.seed)
        self.ratios = calibrate(
            SiameseModel(self.about, network).logits, documents, held_out.graphs
        )

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return self.ratios(cases)
