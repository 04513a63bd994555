"""A cell of the paper's grid."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from avgraph.base.errors import AvgraphError, counted
from avgraph.corpus.records import Case, Document
from avgraph.corpus.sampling import deal_authors, draw_cases
from avgraph.lang.detection import main_language
from avgraph.lang.registry import DEFAULT, papers_language
from avgraph.papers.siamese.model import Description, SiameseModel
from avgraph.papers.siamese.settings import Cell, PairLimits, TrainingAxes
from avgraph.papers.siamese.training import LabelledPairs, fit

Values = dict[str, Any]
PARTS = 6  # of the authors, of which one chooses the epoch


class Siamese:
    def __init__(
        self,
        cell: str,
        recipe: Values,
        training: Values,
        max_pairs: Values,
        seed: int,
        device: str = "cpu",
    ) -> None:
        self.seed = seed
        self.device = device
        self.limits = PairLimits(**max_pairs)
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
        parts = min(PARTS, len({document.author for document in documents}) // 2)
        validation, *others = deal_authors(documents, max(parts, 1), self.seed)
        # Under four authors leave none to spare, so the training pairs choose the epoch.
        training = [document for part in others for document in part] or validation
        documents = training + validation
        train = self._pairs(training, self.limits.train, 0)
        held_out = self._pairs(validation, self.limits.validation, len(training))
        texts, authors = zip(*((d.text, d.author) for d in documents), strict=True)
        language = papers_language(main_language(texts), texts, authors)
        about = self.about.model_copy(update={"language": language})
        graphs = about.packed(about.graphs(texts), self.device)
        trained = fit(graphs, train, held_out, about.cell, about.training, self.seed)
        if trained.diverged:
            raise AvgraphError("Training diverged. Lower the setting `training.learning_rate`.")
        self.model = SiameseModel(about, trained.network.cpu())
        self.budget = f"{{}}; {len(train.same):,} pairs, {counted(len(trained.losses), 'epoch')}"

    def _pairs(self, texts: list[Document], count: int, first_row: int) -> LabelledPairs:
        draws = draw_cases(texts, count, known=1, across_types=True, seed=self.seed)
        if not draws:
            raise AvgraphError("Too few authors have two texts to train and validate on.")
        rows = np.array([(*draw.known, draw.questioned) for draw in draws])
        return LabelledPairs(first_row + rows, np.array([draw.same for draw in draws]))

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return self.model.logits(cases)
