"""Where a ratio that was learnt on other kinds of text must be held back.

docs/verifier.md gives the reason for each constant. A model stores them all.
"""

from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from avgraph.base.sections import Section, Weight
from avgraph.lang.language import Register

TELLING = 0.5  # the log10 LR, about 3 to 1, from which a verdict is given
DOUBTFUL = 0.45  # the most that a case in doubt may reach
STRONGEST = 2.0  # and the most that any case may


def _rising(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError("a range is reversed")
    return ends


Ramp = Annotated[tuple[Weight, Weight], AfterValidator(_rising)]  # from "not at all" to "fully"
Factor = Annotated[float, Field(gt=0, le=1)]


def degree(value: float, ramp: Ramp) -> float:
    return float(np.interp(value, ramp, (0, 1)))


def ceiling_at(doubt: float) -> float:
    """Return the highest log10 LR for a doubt from 0 to 1. Full doubt allows no verdict."""
    return STRONGEST - doubt * (STRONGEST - DOUBTFUL)


def reliability(tokens: tuple[int, int], half: int, longest: int) -> float:
    """Return a number that grows from 0 towards 1 with the lengths of the two sides."""
    counted = np.minimum(tokens, longest)
    return float(np.sqrt(np.prod(counted / (counted + half))))


class Caution(Section):
    formal: Ramp = (4.15, 4.35)  # mean word length
    personal: Ramp = (0.01, 0.035)
    impersonal_against: Factor = 0.42
    lone_against: Factor = 0.85  # with one known text

    def formality(self, a: Register, b: Register) -> float:
        """Formal prose follows conventions, which make strangers alike."""
        return degree((a.word_length + b.word_length) / 2, self.formal)

    def trust_against(self, a: Register, b: Register, lone: bool, least: float = 0) -> float:
        """Return the part of a ratio for two authors that stands.

        One person's impersonal texts can be of different genres, and differ as strangers' do.
        """
        personal = max(degree(min(a.personal, b.personal), self.personal), least)
        trust = self.impersonal_against + personal * (1 - self.impersonal_against)
        return trust * (self.lone_against if lone else 1)
