"""Texts as vectors of style."""

from collections.abc import Iterable, Iterator

import numpy as np

from avgraph.base.progress import track
from avgraph.encoders.encoder import unit
from avgraph.models.verifier import Model


def style_vectors(model: Model, texts: Iterable[str], count: int) -> Iterator[np.ndarray]:
    """Yield each text's vector, of length 1. That of a text that is too short is all zeros."""
    for tokens in track(model.language.annotate(texts), "Encoding", count):
        yield unit(model.encoder.encode([tokens]))[0] * (len(tokens) >= model.limits.min_tokens)
