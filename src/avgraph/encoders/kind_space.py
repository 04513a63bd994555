"""A space in which kinds of text lie apart, by their use of a language's commonest words.

A model of a few writers cannot tell an unusual writer from another kind of text, since it has seen
no other kind. This space was learnt from many kinds, and such a model keeps a copy.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from avgraph.base.sections import Positive, Section, Weight
from avgraph.encoders.counts import expected_root
from avgraph.encoders.encoder import unit
from avgraph.lang.tokens import Tokens

MOST_TOKENS = 1500  # of a text


def surprises(tokens: Tokens, words: Sequence[str], rates: np.ndarray) -> np.ndarray:
    opening = tokens.words[:MOST_TOKENS]
    counts = Counter(opening)
    roots = np.sqrt([counts[word] for word in words])
    return (roots - expected_root(rates * len(opening))) / len(opening) ** 0.5


class KindSpace(Section):
    """Texts of all kinds together have a mean of 0 and a variance of 1 along each axis."""

    words: list[str]
    rates: list[Positive]
    centre: list[Weight]
    scale: list[Weight]
    axes: list[list[Weight]]

    @cached_property
    def _arrays(self) -> tuple[np.ndarray, ...]:
        return tuple(map(np.array, (self.rates, self.centre, self.scale, self.axes)))

    def place(self, tokens: Tokens) -> dict[str, float]:
        rates, centre, scale, axes = self._arrays
        x = unit((surprises(tokens, self.words, rates) - centre) * scale)
        return dict(zip(self.names, axes @ x, strict=True))

    @property
    def names(self) -> list[str]:
        return [f"kind{number}" for number in range(len(self.axes))]
