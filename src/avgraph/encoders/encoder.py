"""What every task asks of an encoder."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from avgraph.lang.tokens import Tokens


class Embedding(NamedTuple):
    """A text's vector, and what the encoder can tell of the conditions under which it was made."""

    vector: np.ndarray  # zeros if the text has nothing that the encoder knows
    genre: np.ndarray  # its place in the nuisance directions
    halves: float  # how alike its two halves are
    # For some lengths of window, how far each view of it is from the training texts.
    divergences: dict[int, np.ndarray]


class Encoder(Protocol):
    def encode(self, texts: Sequence[Tokens]) -> np.ndarray:
        """Return [texts, width]. A text's row depends on that text alone."""


class Embedder(Encoder, Protocol):
    """All that the backend knows of an encoder."""

    @property
    def parts(self) -> dict[str, slice]:
        """The named stretches of a vector. Those with divergences come first."""

    def embed(self, tokens: Tokens, windows: Iterable[int]) -> Embedding: ...


def unit(x: np.ndarray) -> np.ndarray:
    """Scale each row to length 1, in place."""
    x /= np.sqrt(np.einsum("...i,...i", x, x)).clip(1e-9)[..., None]
    return x
