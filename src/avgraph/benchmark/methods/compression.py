"""PAN's second baseline: the mean and the difference of the two texts' cross-entropies."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from avgraph.base.progress import track
from avgraph.benchmark.method import joined
from avgraph.corpus.records import Case, Document


class PartialMatching:
    """Predicts each character from the longest context, of up to five, in which it was seen."""

    def __init__(self, text: str, order: int = 5) -> None:
        self.order = order
        grams = Counter(
            text[at : at + size]
            for size in range(1, order + 2)
            for at in range(len(text) - size + 1)
        )
        contexts: Counter[str] = Counter()
        for gram, count in grams.items():
            contexts[gram[:-1]] += count
        self.bits = {gram: math.log2(contexts[gram[:-1]] / count) for gram, count in grams.items()}

    def cross_entropy(self, text: str) -> float:
        """Return bits for each character. One that was never seen costs 8."""
        total, start = 0.0, 0
        for end in range(1, len(text) + 1):
            start = max(start, end - self.order - 1)  # a match grows by one character at most
            while start < end and text[start:end] not in self.bits:
                start += 1
            total += self.bits.get(text[start:end], 8)
        return total / len(text)


class Compression:
    def fit(self, documents: Sequence[Document]) -> None:
        """Each case brings its own two models."""

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        model = lru_cache(maxsize=400)(PartialMatching)
        entropies = np.array(
            [
                (model(a).cross_entropy(b), model(b).cross_entropy(a))
                for a, b in map(joined, track(cases, "Compressing"))
            ]
        )
        return np.column_stack([entropies.mean(1), np.ptp(entropies, axis=1)])
