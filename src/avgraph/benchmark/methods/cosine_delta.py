"""Cosine Delta (Smith and Aldridge, 2011) as a verifier."""

from collections.abc import Sequence

import numpy as np

from avgraph.benchmark.method import cosines
from avgraph.corpus.records import Case, Document
from avgraph.encoders.delta import fit_delta


class CosineDelta:
    def fit(self, documents: Sequence[Document]) -> None:
        self.vectors = fit_delta([document.text for document in documents])

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return cosines(self.vectors, cases)
