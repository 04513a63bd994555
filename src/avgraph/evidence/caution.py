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
Factor = Annotated[float, Field(gt=0, le=2)]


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
    """A pair of factors is for impersonal texts, and for personal ones."""

    formal: Ramp = (4.15, 4.35)  # mean word length
    personal: Ramp = (0.01, 0.038)
    trust_for: tuple[Factor, Factor] = (1, 1.5)
    trust_against: tuple[Factor, Factor] = (0.4, 1.25)
    lone_for: Factor = 0.7  # with one known text
    lone_against: Factor = 0.78

    def formality(self, a: Register, b: Register) -> float:
        """Formal prose follows conventions, which make strangers alike."""
        return degree((a.word_length + b.word_length) / 2, self.formal)

    def intimacy(self, a: Register, b: Register) -> float:
        return degree(min(a.personal, b.personal), self.personal)

    def trusted(self, log10_lr: float, intimacy: float, lone: bool) -> float:
        """Return the part of a ratio that stands.

        One person's impersonal texts can be of different genres, and differ as strangers' do.
        Personal texts tell more than the mixture of kinds that the ratio was learnt on.
        """
        trust, if_lone = (
            (self.trust_for, self.lone_for)
            if log10_lr > 0
            else (self.trust_against, self.lone_against)
        )
        return log10_lr * float(np.interp(intimacy, (0, 1), trust)) * (if_lone if lone else 1)
