"""Texts as vectors of style."""

from collections.abc import Iterator, Sequence

import numpy as np

from avgraph.base.progress import track
from avgraph.encoders.encoder import unit
from avgraph.models.verifier import Model
from avgraph.tasks.choice import Choice
from avgraph.text.prose import Prose


def style_vectors(choice: Choice, model: Model, texts: Sequence[Prose]) -> Iterator[np.ndarray]:
    """Yield each text's vector, of length 1.

    It is all zeros for a text that is too short, or in another language than a saved model's.
    """
    annotated = model.language.annotate(text.blanked() for text in texts)
    for text, tokens in zip(texts, track(annotated, "Encoding", len(texts)), strict=True):
        is_foreign = choice.model and choice.other_language(model, text)
        if is_foreign or len(tokens) < model.min_tokens:
            yield np.zeros(model.encoder.width, np.float32)
        else:
            yield unit(model.encoder.encode([tokens]))[0]
