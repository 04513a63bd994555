"""Which uncommon words a text has: its names and subjects, which the style encoder plays down."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from avgraph.encoders.encoder import unit
from avgraph.encoders.vocabulary import Vocabulary
from avgraph.lang.tokens import Tokens

WIDTH, COMMON_WORDS = 2**15, 1500


@dataclass(frozen=True)
class WordSetEncoder:
    common: frozenset[str]

    @classmethod
    def beyond(cls, vocabulary: Vocabulary) -> Self:
        """Leave out the words that are common in a model's training texts."""
        words = vocabulary.features.get("words", [])
        return cls(vocabulary.frequent.union(words[: min(COMMON_WORDS, len(words) // 2)]))

    def encode(self, texts: Sequence[Tokens]) -> np.ndarray:
        vectors = np.zeros((len(texts), WIDTH), np.float32)
        for vector, tokens in zip(vectors, texts, strict=True):
            vector[[zlib.crc32(w.encode()) % WIDTH for w in set(tokens.words) - self.common]] = 1
        return unit(vectors)
