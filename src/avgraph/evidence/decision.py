"""From a case's measures to its ratio, or to a refusal. Every task and error rate goes by it."""

from typing import Any, NamedTuple

import numpy as np

from avgraph.base.sections import Positive, Section, Share, Weight
from avgraph.evidence.calibration import Adaptation, Calibration, Regression, Values
from avgraph.evidence.likelihood import TELLING, bounded
from avgraph.evidence.notices import GUARDED, Code
from avgraph.evidence.quality import Measures


class Outliers(Section):
    """Cases whose conditions the calibration has not met, by their Mahalanobis distance."""

    measures: list[str]
    centre: list[Weight]
    whitening: list[list[Weight]]  # the rows of a lower triangle
    # Measures that are standard normal over all kinds of text. A case that is unusual among all
    # kinds too is the likelier to be of the calibration's own.
    background: list[str]
    limit: Weight

    def distance(self, measures: Values) -> Any:
        offsets = np.stack([measures[name] for name in self.measures], axis=-1) - self.centre
        own = sum(np.square(offsets[..., : len(row)] @ row) for row in self.whitening)
        return np.sqrt(own) - np.sqrt(sum(np.square(measures[name]) for name in self.background))


class WithReference(Section):
    calibration: Calibration
    unlike: Regression  # over 0 where the reference texts are of another kind than the case
    spread: tuple[Positive, Positive]  # of the kinds' own slopes and offsets, for an adaptation


class Guard(Section):
    """An imitation lies closer to the texts that its maker saw than the writer does."""

    suspicion: Regression
    limits: tuple[Weight, Weight]  # with one known text, and with several
    held_back: Share  # of the true "same author" verdicts, which is the price of those limits

    def excess(self, measures: Measures) -> float:
        return float(self.suspicion(measures)) - self.limits[int(measures["several"])]


class Backend(Section):
    alone: Calibration | None  # None if the model was learnt from a case's own texts
    outliers: Outliers | None
    grammar: Regression | None  # a second opinion, in which words and spellings have no part
    with_reference: WithReference
    guard: Guard


class Decision(NamedTuple):
    log10_lr: float  # 0 if the case is declined
    codes: list[Code]
    score: float  # the log10 LR before any margin, bound or refusal
    used_reference: bool
    bound: float | None = None  # the furthest that log10_lr could go in its direction
    at_bound: bool = False  # whether the evidence went further, and was held under it

    @property
    def is_alike(self) -> bool:
        """Whether the verdict is "same author", or would be but for the guard."""
        return self.log10_lr >= TELLING or not GUARDED.isdisjoint(self.codes)


def decide(backend: Backend, measures: Measures, adaptation: Adaptation | None = None) -> Decision:
    """`measures` has the cohort's too if there is a reference, and `adaptation` comes from that."""
    beside = backend.with_reference
    codes: list[Code] = []
    use_reference = "snorm" in measures
    if use_reference and beside.unlike(measures) > 0:
        codes.append("unlike_reference")
        use_reference = False
    calibration = beside.calibration if use_reference else backend.alone
    if calibration is None:
        return Decision(0.0, [*codes, "outside_domain"], 0.0, False)
    score = float(calibration.regression(measures))
    margins = calibration.margins
    if use_reference and adaptation:
        score = adaptation(score)
    outliers = None if use_reference else backend.outliers
    if outliers and outliers.distance(measures) > outliers.limit:
        return Decision(0.0, [*codes, "outside_domain"], score, False)
    unbounded = float(margins(score, measures))
    ratio = float(bounded(unbounded, calibration.lowest, calibration.highest))
    informal_margin = margins.for_one[int(measures["several"])]
    if margins.is_formal(measures) and ratio < TELLING <= informal_margin * score:
        codes.append("formal_prose")
    if ratio >= TELLING and (excess := backend.guard.excess(measures)) > 0:
        ratio = max(TELLING - excess, 0.0)
        codes.append("too_close" if ratio else "imitation")
        return Decision(ratio, codes, score, use_reference)
    bound = calibration.highest if ratio > 0 else calibration.lowest
    return Decision(ratio, codes, score, use_reference, bound, abs(unbounded) >= abs(bound))
