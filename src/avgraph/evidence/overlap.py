"""Passages that two sides share. Anyone can copy, so they say nothing of style."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from avgraph.lang.tokens import Tokens
from avgraph.text.cleaning import text_id

RUN = 10  # words in a row that two texts are unlikely to share by chance
MOST_OVERLAP = 0.05


def identity(tokens: Tokens) -> str:
    """Return one id for a text however it is typeset."""
    return text_id(" ".join(tokens.words))


def word_runs(texts: Sequence[Tokens]) -> np.ndarray:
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


def copies(texts: Sequence[Tokens]) -> Iterator[tuple[int, int]]:
    """Yield the places of two texts wherever the later has half of its runs from the earlier."""
    first_holder: dict[int, int] = {}
    for place, tokens in enumerate(texts):
        runs = word_runs([tokens]).tolist()
        holders = Counter(first_holder.setdefault(run, place) for run in runs)
        yield from (
            (other, place) for other, n in holders.items() if other != place and 2 * n >= len(runs)
        )
