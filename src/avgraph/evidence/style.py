"""One side of a case as vectors, and what turns two sides into a ratio."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from avgraph.encoders.joint import Features, JointEncoder
from avgraph.evidence.likelihood import bounded
from avgraph.lang.language import Register


class Style(NamedTuple):
    """The known texts together, or the questioned one. Each array has a row for each text."""

    vectors: np.ndarray
    lengths: np.ndarray  # in tokens
    halves: np.ndarray  # how alike the halves of its first piece are
    genres: np.ndarray
    registers: np.ndarray

    @classmethod
    def of(cls, encoder: JointEncoder, features: Features, register: Register) -> Self:
        first = encoder.pieces(features)[0]
        measures = *encoder.controls(first), register
        return cls(*(np.array([x]) for x in (encoder.pooled(features), len(features), *measures)))

    @classmethod
    def together(cls, styles: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*styles, strict=True)))

    @property
    def tokens(self) -> int:
        return int(self.lengths.sum())

    @property
    def shares(self) -> np.ndarray:
        """Each text counts by the root of its length, as two say more than one of double size."""
        roots = np.sqrt(self.lengths.clip(1), dtype=np.float32)
        return roots / roots.sum()

    @property
    def register(self) -> Register:
        return Register(*self.shares @ self.registers)

    def cohesion(self, vectors: np.ndarray) -> float | None:
        """Return the mean product of two different texts' rows, or None for a single text."""
        if len(vectors) < 2:
            return None
        mean, squares = self.shares @ vectors, self.shares**2
        own = squares @ np.einsum("ij,ij->i", vectors, vectors)
        return float((mean @ mean - own) / (1 - squares.sum()))


class Ceiling(NamedTuple):
    """The most that a case may count for one author, and why, with the cure."""

    log10_lr: float
    cause: str


def under(log10_lr: float, ceilings: Sequence[Ceiling]) -> float:
    """Bend a ratio for one author below the lowest ceiling."""
    if log10_lr <= 0 or not ceilings:
        return log10_lr
    return float(bounded(log10_lr, -1, min(ceilings).log10_lr))


class Scale(Protocol):
    """A calibration, or the one that reference texts give."""

    def profile(self, style: Style) -> Any:
        """Return what is needed of one side, so that it is worked out once for many cases."""

    def weigh(self, known: Any, questioned: Any) -> float:
        """Return the log10 LR, before any doubt."""

    def ceilings(self, known: Any, questioned: Any) -> list[Ceiling]:
        """Return the reasons why two strangers might look alike in this case."""

    def by_grammar(self, known: Style, questioned: Style) -> float | None:
        """Return a rough log10 LR without words and spellings, if the scale can give one."""
