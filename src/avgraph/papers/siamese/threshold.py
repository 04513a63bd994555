"""A threshold with a band of non-answers, tuned on validation pairs as the paper's authors do."""

from itertools import product
from typing import NamedTuple, Self

import numpy as np

from avgraph.evidence.measures import pan_measures

THRESHOLDS, MARGINS = range(5, 100, 5), range(0, 30, 5)  # in percent: the grid of their code


class Band(NamedTuple):
    """Answers within `margin` of `threshold` become non-answers. The default changes nothing."""

    threshold: float = 0.5
    margin: float = 0

    @classmethod
    def tuned(cls, same: np.ndarray, answers: np.ndarray) -> Self:
        """Return the band that scores best. Of equals, the narrowest that is nearest to 0.5."""
        bands = [
            cls(threshold / 100, margin / 100)
            for margin, threshold in product(MARGINS, sorted(THRESHOLDS, key=lambda t: abs(t - 50)))
            if margin < min(threshold, 100 - threshold)
        ]
        return max(bands, key=lambda band: pan_measures(same, band.apply(answers))["overall"])

    def apply(self, answers: np.ndarray) -> np.ndarray:
        """Stretch what lies below the band over 0 to 0.5, and what lies above it over 0.5 to 1."""
        edges = 0, self.threshold - self.margin, self.threshold + self.margin, 1
        return np.where(answers == 0.5, 0.5, np.interp(answers, edges, (0, 0.5, 0.5, 1)))
