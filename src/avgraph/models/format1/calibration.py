"""The calibration of format 1."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from avgraph.base.sections import Section, Weight
from avgraph.evidence.caution import reliability
from avgraph.evidence.likelihood import bounded
from avgraph.evidence.style import Ceiling, Style

HALF_RELIABLE = 1000  # tokens


class Constants(Section):
    weights: tuple[Weight, Weight, Weight]
    offset: Weight
    drift: Weight
    longest: Annotated[int, Field(ge=1, lt=2**40)]
    stranger_mean: Weight  # these two are unused: they gave false verdicts with reference texts
    stranger_deviation: Weight
    lowest: Annotated[float, Field(gt=-12, lt=-0.001)] = -9
    highest: Annotated[float, Field(gt=0.001, lt=12)] = 9
    abstention: Annotated[float, Field(ge=0, lt=1)] = 0


class Profile(NamedTuple):
    vector: np.ndarray
    likenesses: np.ndarray  # to each training author
    tokens: int


@dataclass(frozen=True)
class CohortCalibration:
    """log10 LR = r (score + offset + r drift), where r grows from 0 to 1 with length."""

    constants: Constants
    cohort: np.ndarray  # [authors, features], each training author's mean direction

    def profile(self, style: Style) -> Profile:
        vector = (style.lengths / style.tokens).astype(np.float32) @ style.vectors
        likenesses = self.cohort @ vector
        return Profile(
            vector, likenesses - likenesses.sum() / max(len(likenesses), 1), style.tokens
        )

    def weigh(self, known: Profile, questioned: Profile) -> float:
        a, b, authors = known.likenesses, questioned.likenesses, max(len(self.cohort), 1)
        evidence = known.vector @ questioned.vector, a @ b / authors, (a @ a + b @ b) / authors
        fit = self.constants
        score = np.array(evidence, float) @ fit.weights
        r = reliability((known.tokens, questioned.tokens), HALF_RELIABLE, fit.longest)
        return float(bounded(r * (score + fit.offset + r * fit.drift), fit.lowest, fit.highest))

    def ceilings(self, known: Profile, questioned: Profile) -> list[Ceiling]:
        return []

    def by_grammar(self, known: Style, questioned: Style) -> None:
        """Its one score cannot be taken apart."""
