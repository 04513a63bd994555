"""Signs that a text should not be judged by its style: another language, or copied passages."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from avgraph.tokens.tagging import TaggedText

# Common in English, and not words of its neighbours, as "a", "in", "on" and "me" are.
_COMMON_WORDS = """
    the and of to that it for with you be this have not are at by from they we his her had but she
    which would there their what been were my your or if when who out up can just about i is was
    's n't 'm 'll our them than then its how could should did does because
"""
_ENGLISH = frozenset(_COMMON_WORDS.split())
_LEAST_ENGLISH = 0.09
_MOST_FROM_ONE_WORD = 0.05  # in Latin letters, Greek is full of "to" and Russian of "i"
RUN = 10  # words in a row that two texts are unlikely to share by chance
MOST_OVERLAP = 0.05


def is_english(text: TaggedText) -> bool:
    words = [word for word in text.words if re.search("[a-z0-9]", word) and word[0] != "<"]
    most = max(1, _MOST_FROM_ONE_WORD * len(words))
    english = sum(min(count, most) for word, count in Counter(words).items() if word in _ENGLISH)
    numbers = sum(word[0].isdigit() for word in words)
    return english > _LEAST_ENGLISH * len(words) and numbers < len(words) / 2


def word_runs(texts: Sequence[TaggedText]) -> np.ndarray:
    """Return the sorted, distinct hashes of the texts' runs of ten words."""
    hashes: list[int] = []
    for text in texts:
        words = [word for word in text.words if word[0].isalnum()]
        hashes += map(hash, zip(*(words[start:] for start in range(RUN)), strict=False))
    return np.unique(np.array(hashes, dtype=np.int64))


def shared_share(runs: np.ndarray, others: np.ndarray) -> float:
    """Return the share of the shorter side's runs that the other side also has."""
    shared = len(np.intersect1d(runs, others, assume_unique=True))
    return shared / max(min(len(runs), len(others)), 1)
