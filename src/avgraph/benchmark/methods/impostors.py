"""General Impostors (Koppel and Winter, 2014), with min-max similarity of character 4-grams.

In each of 100 rounds, on a random half of the features, a text must be closer to the other than to
25 of the 100 training texts that are most like the other. Both directions count.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from avgraph.base.progress import track
from avgraph.benchmark.method import joined
from avgraph.corpus.records import Case, Document


class Impostors:
    def __init__(self, seed: int) -> None:
        self.generator = np.random.default_rng(seed)
        self.profile = lru_cache(maxsize=2000)(self._profile)

    def fit(self, documents: Sequence[Document]) -> None:
        self.grams = TfidfVectorizer(
            analyzer="char_wb", ngram_range=(4, 4), max_features=3000, dtype=np.float32
        )
        self.pool = self.grams.fit_transform([document.text for document in documents]).toarray()
        self.halves = (self.generator.random((self.pool.shape[1], 100)) < 0.5).astype(np.float32)
        self.pool_sums = self.pool @ self.halves
        self.drawn = self.generator.random((100, 100)).argsort(0) < 25  # [rank, round]

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        pairs = map(joined, track(cases, "Impostors"))
        wins = np.array([self._wins(a, b) + self._wins(b, a) for a, b in pairs]) / 2
        return 1 + wins  # since 0 would decline the case

    def _profile(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        """Return a text's vector, and the training texts from the nearest to the farthest."""
        x = self.grams.transform([text]).toarray()[0]
        shared = np.minimum(self.pool, x).sum(1)
        return x, np.argsort(-shared / (self.pool.sum(1) + x.sum() - shared + 1e-9))

    def _wins(self, one: str, other: str) -> float:
        (x, _), (y, rows) = self.profile(one), self.profile(other)
        rows = rows[:100]
        shared = np.minimum(np.vstack([y, self.pool[rows]]), x) @ self.halves
        sums = np.vstack([y @ self.halves, self.pool_sums[rows]]) + x @ self.halves
        likeness = shared / (sums - shared + 1e-9)
        rivals = (likeness[1:] * self.drawn[: len(rows)]).max(0, initial=0)
        return float(np.mean(likeness[0] > rivals))
