"""What every task asks of an encoder."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from avgraph.lang.tokens import Tokens


class Encoder(Protocol):
    def encode(self, texts: Sequence[Tokens]) -> np.ndarray:
        """Return [texts, width]. A text's row depends on that text alone."""


def unit(x: np.ndarray) -> np.ndarray:
    """Scale each row to length 1, in place."""
    x /= np.sqrt(np.einsum("...i,...i", x, x)).clip(1e-9)[..., None]
    return x
