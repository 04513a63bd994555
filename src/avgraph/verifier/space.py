"""The space in which texts are compared. docs/verifier.md gives the reason for each step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from avgraph.verifier.correction import Wiring, correction
from avgraph.verifier.views import VIEW_WEIGHTS
from avgraph.verifier.vocabulary import Passage, Vocabulary


class Damping(NamedTuple):
    """Shrinks vectors along a few orthogonal directions."""

    directions: np.ndarray  # [directions, features], of unit length
    shares: np.ndarray  # [directions], how much of each is taken away

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return x - (x @ self.directions.T * self.shares) @ self.directions


def main_directions(rows: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the leading right singular vectors of wide rows, and all squared singular values."""
    values, vectors = np.linalg.eigh((rows @ rows.T).astype(np.float64))
    values, vectors = values[::-1], vectors[:, ::-1]
    values = values[values > 1e-4]
    kept = len(values[:most])
    return (vectors[:, :kept] / np.sqrt(values[:kept])).T.astype(np.float32) @ rows, values


def unit(x: np.ndarray) -> np.ndarray:
    """Scale each row to length 1, in place."""
    x /= np.sqrt(np.einsum("...i,...i", x, x)).clip(1e-9)[..., None]
    return x


def expected_root(mean: np.ndarray) -> np.ndarray:
    """Return the expected square root of a Poisson count, to within 1%."""
    return mean / np.sqrt(mean + 0.25 + 0.75 * np.exp(-0.57 * mean))


class Style(NamedTuple):
    """One side of a case."""

    vector: np.ndarray  # [features], the mean of its pieces' unit vectors
    profile: np.ndarray  # [cohort], its likeness to each training author
    tokens: int


def evidence(a: Style, b: Style) -> np.ndarray:
    """Return the sides' likeness, their profiles' likeness, and how unusual the profiles are."""
    cohort = max(len(a.profile), 1)
    unusual = a.profile @ a.profile + b.profile @ b.profile
    return np.array([a.vector @ b.vector, a.profile @ b.profile / cohort, unusual / cohort], float)


@dataclass(frozen=True)
class Space:
    vocabulary: Vocabulary
    rates: np.ndarray  # [features], occurrences per token in training
    centre: np.ndarray  # [features]
    scale: np.ndarray  # [features], 0 for a feature that is not used
    damping: Damping
    cohort: np.ndarray  # [authors, features], each training author's mean direction
    piece_tokens: int
    network: dict[str, np.ndarray] | None = None  # the graph network's weights
    adaptation: tuple[np.ndarray, Damping] | None = None  # to reference texts: centre and damping

    @cached_property
    def wiring(self) -> Wiring:
        return Wiring.of(self.vocabulary.features["graph"])

    @cached_property
    def _authorial(self) -> np.ndarray:
        """Return the directions in which the training authors differ."""
        return main_directions(self.cohort, len(self.cohort))[0]

    def surprises(self, passages: Sequence[Passage]) -> np.ndarray:
        """Return [passages, features]: root frequencies, less those expected at that length."""
        x = self.vocabulary.count(passages)
        for row, tokens in zip(x, map(len, passages), strict=True):
            expected, roots = self.rates * tokens, np.sqrt(row)
            if self.network:
                span = self.vocabulary.spans["graph"]
                roots[span] *= correction(self.network, row[span], expected[span], self.wiring)
            row[:] = (roots - expected_root(expected)) / np.float32(tokens**0.5)
        return x

    def standardise(self, x: np.ndarray) -> np.ndarray:
        """Centre and scale surprises in place, and give each view its share of length 1."""
        x -= self.centre
        x *= self.scale
        total = sum(VIEW_WEIGHTS[view] for view in self.vocabulary.spans)
        for view, span in self.vocabulary.spans.items():
            unit(x[:, span])[:] *= (VIEW_WEIGHTS[view] / total) ** 0.5
        return x

    def place(self, standardised: np.ndarray) -> np.ndarray:
        """Return unit vectors."""
        return self.adapt(unit(self.damping(standardised)))

    def adapt(self, x: np.ndarray) -> np.ndarray:
        if self.adaptation is None:
            return x
        centre, damping = self.adaptation
        return unit(damping(x - centre))

    def vectors(self, passages: Sequence[Passage]) -> np.ndarray:
        return self.place(self.standardise(self.surprises(passages)))

    def pieces(self, texts: Sequence[Passage]) -> list[Passage]:
        """Cut long texts to the lengths of training texts, for which the calibration holds."""
        return [piece for text in texts for piece in text.pieces(self.piece_tokens)]

    def weighted_sum(self, pieces: Sequence[Passage]) -> np.ndarray:
        # One piece at a time, so that no rounding depends on what else is being scored.
        vectors = (len(piece) * self.vectors([piece])[0] for piece in pieces if len(piece))
        return sum(vectors, np.zeros_like(self.centre))

    def style(self, texts: Sequence[Passage]) -> Style:
        tokens = sum(map(len, texts))
        return self.style_at(self.weighted_sum(self.pieces(texts)) / tokens, tokens)

    def style_at(self, vector: np.ndarray, tokens: int) -> Style:
        profile = self.cohort @ vector
        return Style(vector, profile - profile.sum() / max(len(profile), 1), tokens)

    def adapted(self, reference: np.ndarray) -> Self:
        """Centre on the vectors of reference texts, and damp the topics in which they differ."""
        centre = reference.mean(0)
        spread = reference - centre
        # Reference texts also differ by their authors, and that must not be damped.
        spread -= spread @ self._authorial.T @ self._authorial
        directions, values = main_directions(spread, len(reference) // 2)
        excess = values[: len(directions)] / np.median(values) - 1 if len(values) else values
        shares = 1 - (1 + 2 * excess.clip(0)) ** -0.5
        return replace(self, adaptation=(centre, Damping(directions, shares.astype(np.float32))))
