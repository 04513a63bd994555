"""Cosine Delta (Smith and Aldridge, 2011): z-scores of the most frequent words, of length 1."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import StandardScaler, normalize

WORDS = 1000
_WORD = r"\b\w+\b"


def fit_delta(texts: Sequence[str], words: int = WORDS) -> Callable[[Sequence[str]], np.ndarray]:
    """Learn the words and their spread. Return the function that gives texts' vectors."""
    counter = CountVectorizer(token_pattern=_WORD, max_features=words).fit(texts)
    split = counter.build_analyzer()

    def frequencies(texts: Sequence[str]) -> np.ndarray:
        return counter.transform(texts).toarray() / [[max(len(split(text)), 1)] for text in texts]

    scaler = StandardScaler().fit(frequencies(texts))
    return lambda texts: normalize(scaler.transform(frequencies(texts)))
