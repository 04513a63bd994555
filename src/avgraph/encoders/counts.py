"""The linear encoder: how much more or less than usual a text uses each feature."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np

from avgraph.encoders.encoder import unit
from avgraph.encoders.vocabulary import LEAST_TEXTS, Occurrences, Vocabulary

# The marks have few features, and follow the genre, so their two views share one voice.
HALF_VOICES = ("punctuation", "openings")


class Damping(NamedTuple):
    """Shrinks vectors along a few orthogonal directions."""

    directions: np.ndarray  # [directions, features], of unit length
    shares: np.ndarray  # [directions], how much of each is taken away

    def __call__(self, x: np.ndarray) -> np.ndarray:
        taken = (x @ self.directions.T * self.shares) @ self.directions
        return np.subtract(x, taken, out=taken)


def expected_root(mean: np.ndarray) -> np.ndarray:
    """Return the expected square root of a Poisson count, to within 1%."""
    return mean / np.sqrt(mean + 0.25 + 0.75 * np.exp(-0.57 * mean))


@cache
def _expected_saturated(saturation: float) -> tuple[np.ndarray, np.ndarray]:
    """Return Poisson means, and the expected saturated residual at each. It is flat beyond them."""
    means = np.linspace(0, 6, 121) ** 2
    counts = np.arange(100)[:, None]
    ratios = np.where(counts > 0, means / counts.clip(1), np.exp(-means))
    chances = ratios.cumprod(0)
    residuals = np.sqrt(counts) - expected_root(means)
    return means, (chances * np.tanh(residuals / saturation)).sum(0)


@dataclass(frozen=True)
class CountEncoder:
    """docs/verifier.md gives the reason for each step."""

    vocabulary: Vocabulary
    view_weights: dict[str, float]
    rates: np.ndarray  # [features], occurrences per token in training
    centre: np.ndarray  # [features]
    scale: np.ndarray  # [features], 0 for a feature that is not used
    damping: Damping
    weights: np.ndarray  # [features], high for those that tell authors apart
    saturation: float | None = field(default=None, kw_only=True)  # where residuals level off

    @classmethod
    def learn(
        cls, vocabulary: Vocabulary, sample: Sequence[Occurrences], saturation: float | None = None
    ) -> Self:
        """Learn what is usual, which takes no authors. Training adds the damping and weights."""
        counts = vocabulary.count(sample)
        rates = counts.sum(0) / np.float32(sum(map(len, sample)))
        used = np.count_nonzero(counts, axis=0) >= LEAST_TEXTS
        used[[span.start for span in vocabulary.spans.values()]] = False
        del counts
        voices = {view: 0.5 if view in HALF_VOICES else 1.0 for view in vocabulary.spans}
        ones, nothing = np.ones_like(rates), np.zeros((0, len(rates)), np.float32)
        encoder = cls(vocabulary, voices, rates, ones, ones, Damping(nothing, ones[:0]), ones)
        encoder = replace(encoder, saturation=saturation)
        x = encoder.surprises(sample)
        centre = x.mean(0)
        x -= centre
        variance = np.einsum("ij,ij->j", x, x) / len(x)
        # Halfway to z-scores: full ones would let rare features drown the common ones.
        return replace(encoder, centre=centre, scale=used * (variance + 1e-12) ** -0.25)

    def vectors(self, texts: Sequence[Occurrences]) -> np.ndarray:
        return self.place(self.standardised(texts))

    def standardised(self, texts: Sequence[Occurrences]) -> np.ndarray:
        return self.standardise(self.surprises(texts))

    def surprises(self, texts: Sequence[Occurrences]) -> np.ndarray:
        """Return [texts, features]: root frequencies, less those expected at that length."""
        x = self.vocabulary.count(texts)
        rates, places = self._distinct_rates
        for row, tokens in zip(x, map(len, texts), strict=True):
            expected = rates * tokens
            roots = self._roots(row, self.rates * tokens)
            np.subtract(roots, expected_root(expected).take(places), out=row)
            if self.saturation:
                np.tanh(row / self.saturation, out=row)
                by_chance = np.interp(expected, *_expected_saturated(self.saturation))
                row -= by_chance.astype(np.float32).take(places)
            row /= max(tokens, 1) ** 0.5
        return x

    @cached_property
    def _distinct_rates(self) -> tuple[np.ndarray, np.ndarray]:
        """Most features share their rate with many others, and so what is expected of them."""
        return np.unique(self.rates, return_inverse=True)

    def _roots(self, counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
        return np.sqrt(counts)

    def standardise(self, x: np.ndarray) -> np.ndarray:
        """Centre and scale surprises in place, and give each view its share of length 1."""
        x -= self.centre
        x *= self.scale
        total = sum(self.view_weights[view] for view in self.vocabulary.spans)
        for view, span in self.vocabulary.spans.items():
            unit(x[:, span])[:] *= (self.view_weights[view] / total) ** 0.5
        return x

    def place(self, standardised: np.ndarray) -> np.ndarray:
        """Return unit vectors."""
        x = self.damping(standardised)
        x *= self.weights
        return unit(x)
