"""Texts as vectors of style."""

from collections.abc import Iterator, Sequence

import numpy as np

from avgraph.base.progress import track
from avgraph.encoders.encoder import unit
from avgraph.models.verifier import Model
from avgraph.text.prose import Prose


def style_vectors(model: Model, texts: Sequence[Prose]) -> Iterator[np.ndarray]:
    """Yield each text's vector, of length 1. That of a text that is too short is all zeros."""
    annotated = model.language.annotate(text.blanked() for text in texts)
    for tokens in track(annotated, "Encoding", len(texts)):
        yield unit(model.encoder.encode([tokens]))[0] * (len(tokens) >= model.limits.min_tokens)
