"""Vectors that need no model: what is usual is learnt from the collection that they compare."""

import zlib
from collections.abc import Container, Sequence
from typing import NamedTuple, Self

import numpy as np

from avgraph.encoders.encoder import unit
from avgraph.lang.tokens import Tokens

BITS = 15  # of a feature's hash
LONGEST_RUN = 4  # characters
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


class Counts(NamedTuple):
    features: np.ndarray
    times: np.ndarray

    @classmethod
    def of(cls, hashes: np.ndarray) -> Self:
        features, times = np.unique(hashes.astype(np.uint16), return_counts=True)
        return cls(features, times.astype(np.float32))


def count_words(tokens: Tokens, common: Container[str]) -> Counts:
    """Count all but the common words."""
    words = tokens.word_column
    hashes = np.array([zlib.crc32(word.encode()) % 2**BITS for word in words.names])
    is_kept = np.array([word not in common for word in words.names])
    return Counts.of(hashes[words.numbers[is_kept[words.numbers]]])


def count_characters(tokens: Tokens) -> Counts:
    """Count the runs of characters, across words too. The tokens have shed the typesetting."""
    return _runs(" ".join(tokens.cased))


def count_shapes(tokens: Tokens) -> Counts:
    """Count them with every letter as A or a, which leaves words' lengths, capitals and marks."""
    text = " ".join(tokens.cased)
    letters = {ord(c): "A" if c.isupper() else "a" for c in set(text) if c.isalpha()}
    return _runs(text.translate(letters))


def _runs(text: str) -> Counts:
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    hashes = np.zeros(len(codes), np.uint64)
    runs = []
    for offset in range(LONGEST_RUN):
        hashes = (hashes[: len(codes) - offset] + codes[offset:]) * _MIXER
        hashes ^= hashes >> np.uint64(32)
        runs.append(hashes >> np.uint64(64 - BITS))
    return Counts.of(np.concatenate(runs))


def tf_idf(texts: Sequence[Counts]) -> np.ndarray:
    """Return the texts' unit vectors, less the features of one text, which add to no product."""
    holders = np.bincount(np.concatenate([text.features for text in texts]))
    rarity = 1 + np.log((1 + len(texts)) / (1 + holders))
    is_shared = holders > 1
    columns = is_shared.cumsum() - 1
    vectors = np.zeros((len(texts), is_shared.sum()), np.float32)
    for vector, (features, times) in zip(vectors, texts, strict=True):
        weights = unit(np.log1p(times) * rarity[features])
        kept = is_shared[features]
        vector[columns[features[kept]]] = weights[kept]
    return vectors
