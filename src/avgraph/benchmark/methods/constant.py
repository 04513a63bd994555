"""The floor: "same author", just, for every case."""

from collections.abc import Sequence

import numpy as np

from avgraph.corpus.records import Case, Document
from avgraph.evidence.likelihood import log10_ratio
from avgraph.evidence.measures import CONSTANT_ANSWER


class Constant:
    calibrated = True
    budget = "no texts"

    def fit(self, documents: Sequence[Document]) -> None:
        """There is nothing to learn."""

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return log10_ratio(np.full(len(cases), CONSTANT_ANSWER))
