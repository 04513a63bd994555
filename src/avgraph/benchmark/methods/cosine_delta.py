"""Cosine Delta (Smith and Aldridge, 2011) as a verifier."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from avgraph.benchmark.method import cosines
from avgraph.corpus.records import Case, Document
from avgraph.encoders.delta import fit_delta


class CosineDelta:
    def fit(self, documents: Sequence[Document]) -> None:
        self.vectors = fit_delta([document.text for document in documents])

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return cosines(self.vectors, cases)

    def cluster(self, texts: list[str], writers: int) -> np.ndarray:
        """Ward's linkage, told the number of writers."""
        return fcluster(linkage(fit_delta(texts)(texts), "ward"), writers, "maxclust")
