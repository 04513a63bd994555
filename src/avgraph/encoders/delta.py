"""Cosine Delta (Smith and Aldridge, 2011): z-scores of the most frequent words, of length 1."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from avgraph.encoders.encoder import unit

WORDS = 1000
_WORD = re.compile(r"\w+")


def fit_delta(texts: Sequence[str], words: int = WORDS) -> Callable[[Sequence[str]], np.ndarray]:
    """Learn the words and their spread. Return the function that gives texts' vectors."""
    totals = Counter[str]()
    for text in texts:
        totals.update(_words_of(text))
    frequent = sorted(totals, key=lambda word: (-totals[word], word))[:words]
    usual = _frequencies(texts, frequent)
    centre = usual.mean(0)
    spread = np.where(np.ptp(usual, axis=0) > 0, usual.std(0), 1)
    return lambda texts: unit((_frequencies(texts, frequent) - centre) / spread)


def _words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _frequencies(texts: Iterable[str], words: Sequence[str]) -> np.ndarray:
    counted = (Counter(_words_of(text)) for text in texts)
    return np.array([np.divide([own[w] for w in words], own.total() or 1) for own in counted])
