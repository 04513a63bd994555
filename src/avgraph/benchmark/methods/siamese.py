"""A cell of the paper's grid, calibrated on the authors that chose its epoch."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.benchmark.calibrated import calibrate
from avgraph.corpus.folds import author_folds, matched_pairs
from avgraph.corpus.records import Case, Document
from avgraph.lang.detection import main_language
from avgraph.lang.registry import DEFAULT, papers_language
from avgraph.papers.siamese.model import Description, SiameseModel
from avgraph.papers.siamese.settings import Cell, PairLimits, TrainingAxes
from avgraph.papers.siamese.training import LabelledPairs, fit

Values = dict[str, Any]


class Siamese:
    calibrated = True

    def __init__(
        self, cell: str, recipe: Values, training: Values, max_pairs: Values, seed: int
    ) -> None:
        self.seed, self.limits = seed, PairLimits(**max_pairs)
        chosen = TrainingAxes(**training).named(cell)
        self.about = Description(
            cell=Cell.named(cell),
            widths=chosen.widths,
            training=chosen,
            min_tokens=1,
            language=DEFAULT,
            **recipe,
        )

    def fit(self, documents: Sequence[Document]) -> None:
        def pairs(rows: np.ndarray, count: int) -> LabelledPairs:
            drawn = matched_pairs(documents, rows, count, self.seed)
            return LabelledPairs(drawn, np.arange(len(drawn)) % 2 == 0)

        validation, *others = author_folds(documents, 8)
        train = pairs(np.concatenate(others), self.limits.train)
        held_out = pairs(validation, self.limits.validation)
        texts, authors = zip(*((d.text, d.author) for d in documents), strict=True)
        language = papers_language(main_language(texts), texts, authors)
        about = self.about.model_copy(update={"language": language})
        graphs = about.packed(about.graphs(texts))
        trained = fit(graphs, train, held_out, about.cell, about.training, self.seed)
        if trained.diverged:
            raise AvgraphError("Training diverged. Lower the setting `training.learning_rate`.")
        model = SiameseModel(about, trained.network)
        self.ratios = calibrate(model.logits, documents, held_out.graphs.tolist())

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return self.ratios(cases)
