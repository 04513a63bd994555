"""From two styles to a likelihood ratio, by weights learnt on authors that were held out."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from avgraph.base.sections import Count, Section, Weight
from avgraph.encoders.joint import JointEncoder
from avgraph.evidence.caution import Caution, Ramp, ceiling_at, degree, reliability
from avgraph.evidence.findings import Evidence, Findings, Profile
from avgraph.evidence.likelihood import bounded
from avgraph.evidence.style import Ceiling, Style

FORMAL = (
    "These texts are formal prose, whose conventions make strangers alike, so their likeness is no "
    "verdict. Give --reference a few dozen texts of the same kind and subject, by other writers."
)
NO_CONTROL = (
    "These texts are of an unusual kind, and one known text cannot show how much of their likeness "
    "is the kind's. Add known texts, or give --reference a few dozen of that kind by other writers."
)


class Transfer(Section):
    """The further caution of a model that is meant for kinds of text that it has not seen."""

    caution: Caution = Caution()
    formal_handicap: Weight = 0.3  # log10 LR that formal, impersonal prose gets for nothing
    unusual: Ramp = (0.09, 0.115)  # likeness of a text's halves

    def trusted(self, log10_lr: float, case: Findings) -> float:
        caution = self.caution
        intimacy, formality = caution.intimacy(*case.registers), caution.formality(*case.registers)
        log10_lr -= self.formal_handicap * formality * (1 - intimacy)
        return caution.trusted(log10_lr, intimacy, lone=not case.evidence.several)


class Fit(Section):
    """log10 LR = (a + r b) . (evidence - means, 1), where r grows from 0 to 1 with length."""

    means: Annotated[list[Weight], Field(min_length=11, max_length=11)]
    weights: Annotated[list[Weight], Field(min_length=24, max_length=24)]  # a, then b
    grammar_weights: Annotated[list[Weight], Field(min_length=8, max_length=8)]
    half_reliable: Count = 500  # tokens
    longest: Annotated[Count, Field(lt=2**40)]  # more tokens than were seen add no confidence
    lowest: Annotated[float, Field(gt=-12, lt=-0.001)] = -9
    highest: Annotated[float, Field(gt=0.001, lt=12)] = 9
    transfer: Transfer | None = None

    def terms(self, case: Findings) -> np.ndarray:
        return self._by_length(np.subtract(case.evidence, self.means), case)

    def grammar_terms(self, case: Findings) -> np.ndarray:
        """Return the terms of a second opinion, in which words and spellings have no part."""
        found = Evidence(*np.subtract(case.evidence, self.means))
        kept = found.likeness - found.wording, found.graph, found.word_length
        return self._by_length(np.array(kept), case)

    def _by_length(self, centred: np.ndarray, case: Findings) -> np.ndarray:
        r = reliability(case.tokens, self.half_reliable, self.longest)
        return np.outer((1, r), np.append(centred, 1)).ravel()

    def log10_lr(self, case: Findings) -> float:
        ratio = self.terms(case) @ self.weights
        ratio = self.transfer.trusted(ratio, case) if self.transfer else ratio
        return float(bounded(ratio, self.lowest, self.highest))

    def ceilings(self, case: Findings) -> list[Ceiling]:
        if self.transfer is None:
            return []
        unusual = (
            0 if case.evidence.several else degree(case.evidence.halves, self.transfer.unusual)
        )
        return [
            Ceiling(ceiling_at(self.transfer.caution.formality(*case.registers)), FORMAL),
            Ceiling(ceiling_at(unusual), NO_CONTROL),
        ]


@dataclass(frozen=True)
class Calibration:
    encoder: JointEncoder
    common: np.ndarray  # [directions, width]
    fit: Fit

    def profile(self, style: Style) -> Profile:
        return Profile.of(style, self.common)

    def weigh(self, known: Profile, questioned: Profile) -> float:
        return self.fit.log10_lr(Findings.of(self.encoder, known, questioned))

    def ceilings(self, known: Profile, questioned: Profile) -> list[Ceiling]:
        return self.fit.ceilings(Findings.of(self.encoder, known, questioned))

    def by_grammar(self, known: Style, questioned: Style) -> float:
        case = Findings.of(self.encoder, self.profile(known), self.profile(questioned))
        return float(self.fit.grammar_terms(case) @ self.fit.grammar_weights)
