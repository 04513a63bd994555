"""How unlike the training texts a text is, whoever wrote it."""

from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from avgraph.settings import Section
from avgraph.verifier.calibration import Weight
from avgraph.verifier.space import Space
from avgraph.verifier.vocabulary import Passage

WINDOWS = (400, 200, 100, 50, 20, 2)  # tokens; a divergence is comparable only at one length
MOST_WINDOWS = 8
USUAL_SHARES = 0.6, 0.9  # of held-out pairs below `Domain.onset` and `Domain.limit`


def divergences(space: Space, text: Passage, window: int) -> np.ndarray:
    """Return, for each view, how rare the text's features are plus how much it overuses them."""
    rates = np.where(space.scale > 0, space.rates, 0)
    rarest = rates[rates > 0].min(initial=1) / 2
    count = min(-(-len(text) // window), MOST_WINDOWS)
    first_features = [span.start for span in space.vocabulary.spans.values()]
    sums = np.zeros((2, len(first_features)))
    for start in np.linspace(0, len(text) - window, count).astype(int):
        features, counts = np.unique(text.cut(start, start + window).features, return_counts=True)
        known = rates[features] > 0
        rarity = -np.log(np.where(known, rates[features], rarest))
        overuse = np.log(np.where(known, counts, 1) / window) + rarity
        views = np.searchsorted(first_features, features, side="right") - 1
        sums += [np.bincount(views, w, len(sums[0])) for w in (counts * (rarity + overuse), counts)]
    return sums[0] / sums[1].clip(1)


def windows_within(text: Passage) -> list[int]:
    return [window for window in WINDOWS if window <= len(text)]


class Usual(Section):
    """The divergences of unseen authors' texts, at one window."""

    means: list[Weight]
    deviations: list[Annotated[float, Field(gt=1e-9, lt=1e12)]]

    def novelty(self, found: np.ndarray) -> np.ndarray:
        return ((found - self.means) / self.deviations).mean(-1)


class Domain(Section):
    usual: Annotated[dict[Annotated[int, Field(ge=1)], Usual], Field(min_length=1)]
    onset: Weight  # the mean novelty of a case's two sides from which its ratio is reined in
    limit: Weight  # and from which it gets a warning and no verdict

    @classmethod
    def fit(cls, found: Sequence[dict[int, np.ndarray]], pairs: np.ndarray) -> Self:
        """Fit on held-out texts' divergences at each window, and on [pairs, 2] of those texts."""
        usual = {}
        for window in WINDOWS:
            rows = np.array([text[window] for text in found if window in text])
            if len(rows) >= min(20, len(found)):
                deviations = (rows.std(0) + 1e-3).tolist()
                usual[window] = Usual(means=rows.mean(0).tolist(), deviations=deviations)
        windows = [max(text.keys() & usual.keys()) for text in found]
        novelty = np.array([usual[w].novelty(t[w]) for t, w in zip(found, windows, strict=True)])
        onset, limit = np.quantile(novelty[pairs].mean(1), USUAL_SHARES)
        return cls(usual=usual, onset=onset, limit=limit)

    def novelty(self, space: Space, text: Passage) -> float:
        """Return how far the text lies beyond unseen authors' texts, in standard deviations."""
        window = max((window for window in self.usual if window <= len(text)), default=None)
        if window is None:
            return 0.0
        return float(self.usual[window].novelty(divergences(space, text, window)))
