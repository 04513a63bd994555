"""Passages that two sides share. Anyone can copy, so they say nothing of style."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import itemgetter

import numpy as np

from avgraph.lang.labels import PUNCTUATION
from avgraph.lang.tokens import Tokens
from avgraph.text.cleaning import text_id
from avgraph.text.prose import SHARED, Cut

RUN = 10  # words in a row that two texts are unlikely to share by chance
PHRASES = (2, 3)  # words in a row that an imitator picks up
COPY_RUN = 5  # words in a row, of which even an edited draft keeps many
MOST_OVERLAP = 0.05
LEAST_PASSAGE = 20  # words
COPY = 0.25  # the share of its runs that makes a text a draft or a copy of another


def identity(tokens: Tokens) -> str:
    """Return one id for a text however it is typeset."""
    return text_id(" ".join(tokens.words))


def _words_of(text: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Return the places of a text's words, and a hash of each."""
    places = list(compress(count(), map(str.isalnum, map(itemgetter(0), text.words))))
    words = np.fromiter(map(hash, map(text.words.__getitem__, places)), np.int64, len(places))
    return np.array(places, int), words


def _hashes(words: np.ndarray, size: int) -> np.ndarray:
    hashes = np.zeros(max(len(words) - size + 1, 0), np.int64)
    for offset in range(size):
        hashes = hashes * 1_000_003 + words[offset : offset + len(hashes)]  # it may wrap around
    return hashes


def runs_of(text: Tokens) -> dict[int, np.ndarray]:
    """Return, for each size that is used, a hash of each run of so many words, in their order."""
    words = _words_of(text)[1]
    return {size: _hashes(words, size) for size in (*PHRASES, COPY_RUN, RUN)}


def word_runs(texts: Sequence[Tokens], size: int = RUN) -> np.ndarray:
    """Return the sorted, distinct hashes of the texts' runs of words."""
    return union([_hashes(_words_of(text)[1], size) for text in texts])


def union(runs: Sequence[np.ndarray]) -> np.ndarray:
    hashes = np.sort(np.concatenate([np.zeros(0, np.int64), *runs]))
    return hashes[np.diff(hashes, prepend=hashes[:1] - 1) != 0]


def in_common(runs: np.ndarray, others: np.ndarray) -> int:
    if not len(others):
        return 0
    return int(np.count_nonzero(others.take(others.searchsorted(runs), mode="clip") == runs))


def repeats_itself(text: Tokens, runs: np.ndarray) -> bool:
    """Tell whether most of a text's words only say again what its distinct runs have said."""
    words = len(text) - text.tags.count(PUNCTUATION)
    return words > 5 * RUN and len(runs) < (words - RUN) / 2.5


def may_share_passage(runs: np.ndarray, others: np.ndarray) -> bool:
    return in_common(runs, others) > LEAST_PASSAGE - RUN


def _stretches(text: Tokens, others: np.ndarray, size: int) -> Iterator[tuple[int, int, int]]:
    """Yield the first and last token of each stretch made of the others' runs, and its words."""
    places, words = _words_of(text)
    if len(hashes := _hashes(words, size)):
        covered = np.convolve(np.isin(hashes, others), np.ones(size)) > 0
        bounds = np.flatnonzero(np.diff(covered, prepend=False, append=False))
        for first, beyond in bounds.reshape(-1, 2).tolist():
            yield int(places[first]), int(places[beyond - 1]), beyond - first


def shared_passages(text: Tokens, others: np.ndarray) -> Iterator[Cut]:
    """Yield each long stretch of a text that is made of the other side's runs."""
    for start, end, words in _stretches(text, others, RUN):
        if words >= LEAST_PASSAGE:
            # Marks that touch its ends go with it.
            while start and _touch(text, start - 1) and text.tags[start - 1] == PUNCTUATION:
                start -= 1
            while end + 1 < len(text) and _touch(text, end) and text.tags[end + 1] == PUNCTUATION:
                end += 1
            yield Cut(text.starts[start], text.ends[end], SHARED)


def shared_phrases(text: Tokens, others: Sequence[Tokens]) -> list[str]:
    """Return the stretches of a text that are made of the others' phrases, the longest first."""
    size = max(PHRASES)
    found = sorted(_stretches(text, word_runs(others, size), size), key=lambda span: -span[2])
    phrases = (" ".join(text.part(start, end + 1).text.split()) for start, end, _ in found)
    return list(dict.fromkeys(phrases))


def _touch(text: Tokens, place: int) -> bool:
    return text.ends[place] == text.starts[place + 1]


def shared_share(runs: np.ndarray, others: np.ndarray) -> float:
    """Return the share of the shorter side's runs that the other side also has."""
    return in_common(runs, others) / max(min(len(runs), len(others)), 1)


class CopyFinder:
    """Finds the drafts and copies of a text among some others, which are given by their runs."""

    def __init__(self, texts: Sequence[np.ndarray]) -> None:
        self.sizes = np.array(list(map(len, texts)), int)
        runs = np.concatenate([np.zeros(0, np.int64), *texts])
        order = runs.argsort()
        self.runs = runs[order]
        self.holders = np.repeat(np.arange(len(texts)), self.sizes)[order]

    def copies_of(self, runs: np.ndarray) -> np.ndarray:
        first, beyond = (self.runs.searchsorted(runs, side) for side in ("left", "right"))
        counts = beyond - first
        places = np.repeat(beyond - counts.cumsum(), counts) + np.arange(counts.sum())
        shared = np.bincount(self.holders[places], minlength=len(self.sizes))
        return np.flatnonzero(shared > COPY * np.minimum(self.sizes, len(runs)))


def originals(texts: Sequence[np.ndarray]) -> list[int]:
    """Return, for each text's runs, the place of the longest text of which it is a copy."""
    finder = CopyFinder(texts)
    homes: dict[int, int] = {}
    for place in np.argsort(-finder.sizes, kind="stable").tolist():
        if homes.setdefault(place, place) == place:
            for copy in finder.copies_of(texts[place]).tolist():
                homes.setdefault(copy, place)
    return [homes[place] for place in range(len(texts))]
