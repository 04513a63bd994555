"""How unlike the training texts a text is, whoever wrote it."""

from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from avgraph.base.sections import Section, Weight
from avgraph.encoders.counts import CountEncoder
from avgraph.encoders.vocabulary import Occurrences
from avgraph.evidence.territory import Territory

WINDOWS = (400, 200, 100, 50, 20, 2)  # tokens; a divergence is comparable only at one length
MOST_WINDOWS = 8


def divergences(encoder: CountEncoder, text: Occurrences, window: int) -> np.ndarray:
    """Return, for each view, how rare the text's features are plus how much it overuses them."""
    rates = np.where(encoder.scale > 0, encoder.rates, 0)
    rarest = rates.min(initial=1, where=rates > 0) / 2
    count = min(-(-len(text) // window), MOST_WINDOWS)
    first_features = [span.start for span in encoder.vocabulary.spans.values()]
    sums = np.zeros((2, len(first_features)))
    for start in np.linspace(0, len(text) - window, count).astype(int):
        counts = np.bincount(text.cut(start, start + window).features)
        counts = counts[features := np.flatnonzero(counts > 0)]
        known = rates[features] > 0
        rarity = -np.log(np.where(known, rates[features], rarest))
        overuse = np.log(np.where(known, counts, 1) / window) + rarity
        views = np.searchsorted(first_features, features, side="right") - 1
        sums += [np.bincount(views, w, len(sums[0])) for w in (counts * (rarity + overuse), counts)]
    return sums[0] / sums[1].clip(1)


def windows_within(text: Occurrences) -> list[int]:
    return [window for window in WINDOWS if window <= len(text)]


class Usual(Section):
    """The divergences of unseen authors' texts, at one window."""

    means: list[Weight]
    deviations: list[Annotated[float, Field(gt=1e-9, lt=1e12)]]

    def novelties(self, found: np.ndarray) -> np.ndarray:
        return (found - self.means) / self.deviations


class Domain(Section):
    usual: Annotated[dict[Annotated[int, Field(ge=1)], Usual], Field(min_length=1)]
    onset: Weight  # the mean novelty of a case's two sides from which its ratio is reined in
    limit: Weight  # and from which it gets a warning and no verdict
    territory: Territory | None = None

    @classmethod
    def fit(
        cls, found: Sequence[dict[int, np.ndarray]], pairs: np.ndarray, shares: tuple[float, float]
    ) -> Self:
        """Fit on held-out texts' divergences at each window, and on [pairs, 2] of those texts.

        `shares` of those pairs fall below the onset and the limit.
        """
        usual = {}
        for window in WINDOWS:
            rows = np.array([text[window] for text in found if window in text])
            if len(rows) >= min(20, len(found)):
                deviations = (rows.std(0) + 1e-3).tolist()
                usual[window] = Usual(means=rows.mean(0).tolist(), deviations=deviations)
        unbounded = cls(usual=usual, onset=0, limit=0)
        novelty = np.array([unbounded.standardised(text).mean() for text in found])
        onset, limit = np.quantile(novelty[pairs].mean(1), shares)
        return cls(usual=usual, onset=onset, limit=limit)

    def standardised(self, found: dict[int, np.ndarray]) -> np.ndarray:
        window = max(found.keys() & self.usual.keys())
        return self.usual[window].novelties(found[window])

    def novelties(self, encoder: CountEncoder, text: Occurrences) -> np.ndarray:
        """Return how far each view lies beyond unseen authors' texts, in standard deviations."""
        window = max((window for window in self.usual if window <= len(text)), default=None)
        if window is None:
            return np.zeros(len(encoder.vocabulary.spans))
        return self.usual[window].novelties(divergences(encoder, text, window))
