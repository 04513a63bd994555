"""Which uncommon words a text has: its names and subjects, which the style encoder plays down."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from avgraph.encoders.encoder import unit
from avgraph.lang.tokens import Tokens

WIDTH = 2**15


@dataclass(frozen=True)
class WordSetEncoder:
    common: frozenset[str]

    def encode(self, texts: Sequence[Tokens]) -> np.ndarray:
        vectors = np.zeros((len(texts), WIDTH), np.float32)
        for vector, tokens in zip(vectors, texts, strict=True):
            vector[[zlib.crc32(w.encode()) % WIDTH for w in set(tokens.words) - self.common]] = 1
        return unit(vectors)
