"""Passages that two sides share. Anyone can copy, so they say nothing of style."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import itemgetter

import numpy as np

from avgraph.lang.labels import PUNCTUATION
from avgraph.lang.tokens import Tokens
from avgraph.text.cleaning import text_id
from avgraph.text.prose import SHARED, Cut

RUN = 10  # words in a row that two texts are unlikely to share by chance
MOST_OVERLAP = 0.05
LEAST_PASSAGE = 20  # words


def identity(tokens: Tokens) -> str:
    """Return one id for a text however it is typeset."""
    return text_id(" ".join(tokens.words))


def _runs_of(text: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Return the places of a text's words, and a hash of each run of ten of them."""
    places = list(compress(count(), map(str.isalnum, map(itemgetter(0), text.words))))
    words = np.fromiter(map(hash, map(text.words.__getitem__, places)), np.int64, len(places))
    hashes = np.zeros(max(len(words) - RUN + 1, 0), np.int64)
    for offset in range(RUN):
        hashes = hashes * 1_000_003 + words[offset : offset + len(hashes)]  # it may wrap around
    return np.array(places, int), hashes


def word_runs(texts: Sequence[Tokens]) -> np.ndarray:
    """Return the sorted, distinct hashes of the texts' runs of ten words."""
    hashes = np.sort(np.concatenate([np.zeros(0, np.int64), *(_runs_of(t)[1] for t in texts)]))
    return hashes[np.diff(hashes, prepend=hashes[:1] - 1) != 0]


def repeats_itself(texts: Sequence[Tokens], runs: np.ndarray) -> bool:
    """Tell whether most of the texts' words only say again what their distinct runs have said."""
    longest = max(len(text) - text.tags.count(PUNCTUATION) for text in texts)
    return longest > 5 * RUN and len(runs) < (longest - RUN) / 2.5


def may_share_passage(runs: np.ndarray, others: np.ndarray) -> bool:
    return len(np.intersect1d(runs, others, assume_unique=True)) > LEAST_PASSAGE - RUN


def shared_passages(text: Tokens, others: np.ndarray) -> Iterator[Cut]:
    """Yield each long stretch of a text that is made of the other side's runs."""
    places, hashes = _runs_of(text)
    if not len(hashes):
        return
    covered = np.convolve(np.isin(hashes, others), np.ones(RUN)) > 0
    for first, beyond in np.flatnonzero(np.diff(covered, prepend=False, append=False)).reshape(
        -1, 2
    ):
        if beyond - first >= LEAST_PASSAGE:
            start, end = int(places[first]), int(places[beyond - 1])
            # Marks that touch its ends go with it.
            while start and _touch(text, start - 1) and text.tags[start - 1] == PUNCTUATION:
                start -= 1
            while end + 1 < len(text) and _touch(text, end) and text.tags[end + 1] == PUNCTUATION:
                end += 1
            yield Cut(text.starts[start], text.ends[end], SHARED)


def _touch(text: Tokens, place: int) -> bool:
    return text.ends[place] == text.starts[place + 1]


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
