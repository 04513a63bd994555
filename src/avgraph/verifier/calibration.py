"""From a pair's evidence to a likelihood ratio, learnt on authors that the space had not seen."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field

from avgraph.likelihood import bounded, fit_log_ratio, probability, supported_bounds
from avgraph.settings import Section

HALF_RELIABLE = 1000  # tokens
TELLING = 0.5  # the log10 LR, about 3 to 1, from which a verdict is given
DOUBTFUL = 0.45  # the most that a case in doubt may reach

Weight = Annotated[float, Field(gt=-1e12, lt=1e12)]


class Calibration(Section):
    """log10 LR = r (score + offset + r drift), where r grows from 0 to 1 with length."""

    weights: tuple[Weight, Weight, Weight]  # of the three kinds of evidence in the score
    offset: Weight
    drift: Weight
    longest: Annotated[int, Field(ge=1, lt=2**40)]  # more tokens than were seen add no confidence
    stranger_mean: Weight  # of different-author scores
    stranger_deviation: Annotated[float, Field(ge=0, lt=1e12)]
    lowest: Annotated[float, Field(gt=-12, lt=-0.001)] = -9
    highest: Annotated[float, Field(gt=0.001, lt=12)] = 9
    abstention: Annotated[float, Field(ge=0, lt=1)] = 0  # a smaller |log10 LR| becomes 0

    @classmethod
    def fit(
        cls,
        evidence: np.ndarray,
        tokens: np.ndarray,
        same: np.ndarray,
        whole: np.ndarray,
        authors: int,
    ) -> Self:
        """Fit on all [pairs, 3] evidence and [pairs, 2] lengths. `whole` marks the uncut pairs."""
        longest = int(np.quantile(tokens, 0.99))
        r = _reliability(tokens, longest)[:, None]
        *weights, offset, drift = fit_log_ratio(np.hstack([evidence * r, r, r * r]), same)
        strangers = evidence[whole & ~same] @ weights
        free = cls(
            weights=tuple(weights),
            offset=offset,
            drift=drift,
            longest=longest,
            stranger_mean=strangers.mean(),
            stranger_deviation=strangers.std(),
        )
        ratios = free.log10_lr(free.score(evidence), tokens)
        lowest, highest = supported_bounds(ratios, same, authors)
        abstention = best_abstention(bounded(ratios[whole], lowest, highest), same[whole])
        limits = {"lowest": lowest, "highest": highest, "abstention": abstention}
        return free.model_copy(update=limits)

    def score(self, evidence: np.ndarray) -> np.ndarray:
        return evidence @ self.weights

    def log10_lr(self, score: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        r = _reliability(tokens, self.longest)
        return bounded(r * (score + self.offset + r * self.drift), self.lowest, self.highest)

    def answer(self, log10_lr: np.ndarray) -> np.ndarray:
        return np.where(np.abs(log10_lr) < self.abstention, 0.0, log10_lr)


def _reliability(tokens: np.ndarray, longest: int) -> np.ndarray:
    counted = np.minimum(tokens, longest)
    return np.sqrt(np.prod(counted / (counted + HALF_RELIABLE), axis=-1))


def best_abstention(log10_lr: np.ndarray, same: np.ndarray) -> float:
    """Return the band of ratios in which answering 0.5 most improves the mean of PAN's measures."""
    from avgraph.measures import pan_measures  # scoring does without its slow import

    def overall(band: float) -> float:
        answers = probability(np.where(np.abs(log10_lr) < band, 0.0, log10_lr))
        return pan_measures(same, answers)["overall"]

    return max((step / 50 for step in range(9)), key=overall)
