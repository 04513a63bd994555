"""What a short passage is about: the stems of its words, each weighted by its rarity."""

import zlib
from collections.abc import Sequence
from math import log1p

import numpy as np

from avgraph.encoders.counts import CountEncoder
from avgraph.encoders.encoder import unit

WIDTH, STEM = 2**14, 5
COMMON, RARE = 1 / 300, 1e-5  # occurrences a token


class SubjectEncoder:
    def __init__(self, counts: CountEncoder) -> None:
        vocabulary = counts.vocabulary
        self._rates = dict.fromkeys(vocabulary.frequent, COMMON)
        if span := vocabulary.spans.get("words"):
            self._rates |= zip(
                vocabulary.features["words"], counts.rates[span].tolist(), strict=True
            )

    def _entry(self, word: str) -> tuple[int, float]:
        rarity = log1p(COMMON / max(self._rates.get(word, 0), RARE))
        return zlib.crc32(word[:STEM].encode()) % WIDTH, rarity

    def vectors(self, passages: Sequence[Sequence[str]]) -> np.ndarray:
        vectors = np.zeros((len(passages), WIDTH), np.float32)
        for vector, words in zip(vectors, passages, strict=True):
            places, rarities = zip(*map(self._entry, set(words)), strict=True)
            np.maximum.at(vector, list(places), np.array(rarities, np.float32))
        return unit(vectors)
