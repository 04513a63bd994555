"""Weigh a case against unlabelled texts of its kind.

The ratio comes from how far the case stands out among them, in standard deviations, by one rule for
all models. So nothing that a model learnt from its own corpus's scores can distort it.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from avgraph.base.sections import Count, Positive, Section, Weight
from avgraph.encoders.joint import JointEncoder
from avgraph.evidence.caution import (
    DOUBTFUL,
    STRONGEST,
    Caution,
    Factor,
    Ramp,
    ceiling_at,
    degree,
    reliability,
)
from avgraph.evidence.likelihood import bounded
from avgraph.evidence.style import Ceiling, Scale, Style, under
from avgraph.lang.language import Register

LEAST_TEXTS, MOST_TEXTS = 10, 400
OTHER_KIND = (
    "These texts are unlike the reference texts, beside which any two of their kind look alike. "
    "Give --reference texts of the same kind as the case."
)
SHARED_SUBJECT = (
    "These formal texts share wording that the reference texts lack, as two writers on one subject "
    "would. Give --reference texts on the same subject, by other writers."
)


class ReferenceRule(Section):
    """docs/verifier.md explains these. A standing is asinh(z / 2) of so many deviations, z."""

    caution: Caution = Caution(
        trust_for=(1, 1.2), trust_against=(0.42, 1), lone_for=0.9, lone_against=0.8
    )
    slope: tuple[Positive, Positive] = (1.0, 1.6)  # of log10 LR by standing: a + r b
    half_reliable: Count = 500  # tokens
    longest: Annotated[Count, Field(lt=2**40)] = 2500
    even: Weight = 0.42  # the standing that favours neither side
    usual_control: Weight = 0.6  # the known texts' standing with each other
    control_weight: Weight = 0.1
    few_texts: Annotated[Count, Field(le=MOST_TEXTS)] = 3
    # What holds back a ratio for one author:
    subject_weight: Positive = 8
    shared_subject: Ramp = (0.55, 0.75)  # the standing of the wording alone
    poor_fit: Ramp = (0.1, 0.8)  # deviations below the reference texts' likeness to each other
    other_kind: Ramp = (0.9, 1.8)
    usual_drift: Weight = 0.3  # of two texts that are of the reference texts' genre
    drift_weight: Weight = 6  # deviations of poor fit, for each unit past that
    # and one for two:
    against: Factor = 0.7  # an encoder that has seen few kinds may miss a true author
    formal_trust: Factor = 0.7
    sound_control: Ramp = (0.0, 0.6)
    own_text: Ramp = (2.7, 3.5)  # deviations by which one reference text stands out


class Placed(NamedTuple):
    """A side, measured from the centre of the reference texts."""

    vector: np.ndarray
    topics: np.ndarray  # its part in the directions in which those texts differ most
    spread: float  # of its products with them
    nearest: float  # the highest of those, in spreads


class Crowd:
    """The reference texts, in some of the vectors' columns."""

    def __init__(self, vectors: np.ndarray, discount_topics: bool) -> None:
        self.centre, count = vectors.mean(0), len(vectors)
        self.rows = vectors - self.centre
        values, axes = np.linalg.eigh((self.rows @ self.rows.T).astype(np.float64))
        self.noise = values.sum() / count / (count - 1)  # the squared error of the centre
        usual = max(float(np.median(values)), 1e-9)
        kept = (values > usual) & discount_topics
        # If a few directions hold most of the variation, they are the writers', and must stay.
        evenness = min(usual / (values.mean() + 1e-9), 1)
        shares = evenness * (1 - 1 / (2 * values[kept] / usual - 1))
        self.to_topics = axes[:, kept] * np.sqrt(shares / values[kept])

    def place(self, vector: np.ndarray) -> Placed:
        products = self.rows @ (centred := vector - self.centre)
        spread = float(products.std(ddof=1)) + 1e-9
        return Placed(centred, products @ self.to_topics, spread, products.max() / spread)

    def standing(self, a: Placed, b: Placed) -> float:
        likeness = a.vector @ b.vector - a.topics @ b.topics - self.noise
        return math.asinh(likeness / math.sqrt(a.spread * b.spread) / 2)

    def control(self, style: Style, spread: float) -> float | None:
        """Return the standing of a side's own texts with each other."""
        centred = style.vectors - self.centre
        whole, topical = map(style.cohesion, (centred, centred @ self.rows.T @ self.to_topics))
        if whole is None or topical is None:
            return None
        return math.asinh((whole - topical - self.noise) / spread)


class Profile(NamedTuple):
    whole: Placed
    wording: Placed
    control: float | None
    distance: float  # from the reference texts' kind, in their deviations
    genre: np.ndarray
    register: Register
    tokens: int
    unaided: Any  # its profile in the model's own calibration


def shared_drift(genres: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
    """Return how far two genres lie off the others in one direction, in the others' variance."""
    centre, variance = genres.mean(0), genres.var(0, ddof=1).sum()
    return float(((a - centre) @ (b - centre) - variance / len(genres)) / (variance + 1e-9))


class Reference:
    def __init__(
        self,
        encoder: JointEncoder,
        rule: ReferenceRule,
        unaided: Scale,
        vectors: np.ndarray,
        genres: np.ndarray | None = None,
    ) -> None:
        """Texts that are surely of the case's kind, such as its classmates', need no genres."""
        self.rule, self.unaided, self.texts, self.genres = rule, unaided, len(vectors), genres
        self._wording = np.r_[*encoder.wording] if encoder.wording else np.arange(0)
        self.whole, self.wording = Crowd(vectors, True), Crowd(vectors[:, self._wording], False)
        own = np.einsum("ij,ij->i", vectors, vectors)
        self._to_the_others = (self.texts * vectors @ self.whole.centre - own) / (self.texts - 1)

    def profile(self, style: Style) -> Profile:
        vector, usual = style.shares @ style.vectors, self._to_the_others
        whole, wording = self.whole.place(vector), self.wording.place(vector[self._wording])
        distance = (usual.mean() - vector @ self.whole.centre) / (usual.std(ddof=1) + 1e-9)
        control = self.whole.control(style, whole.spread)
        return Profile(
            whole,
            wording,
            control,
            distance,
            style.shares @ style.genres,
            style.register,
            style.tokens,
            self.unaided.profile(style),
        )

    def weigh(self, known: Profile, questioned: Profile) -> float:
        rule, control = self.rule, known.control
        standing = self.whole.standing(known.whole, questioned.whole)
        even = rule.even
        if control is not None:  # more is expected of an author whose own texts agree well
            even += rule.control_weight * (float(np.clip(control, 0, 1.5)) - rule.usual_control)
        ratio = self._slope(known.tokens, questioned.tokens) * (standing - even)
        registers = known.register, questioned.register
        intimacy = rule.caution.intimacy(*registers)
        if ratio > 0:
            subject = self.wording.standing(known.wording, questioned.wording) - standing
            ratio /= 1 + rule.subject_weight * max(subject, 0)
        else:  # formal texts, too, are seldom of different genres
            intimacy = max(intimacy, rule.formal_trust * rule.caution.formality(*registers))
            ratio *= self._trust_against(known, questioned)
        most = math.log10(self.texts)
        return float(bounded(rule.caution.trusted(ratio, intimacy, control is None), -most, most))

    @property
    def vectors(self) -> np.ndarray:
        return self.whole.rows + self.whole.centre

    def by_grammar(self, known: Style, questioned: Style) -> float:
        def grammar(vectors: np.ndarray) -> np.ndarray:
            return np.delete(vectors, self._wording, axis=-1)

        crowd = Crowd(grammar(self.vectors), True)
        sides = (crowd.place(grammar(side.shares @ side.vectors)) for side in (known, questioned))
        slope = self._slope(known.tokens, questioned.tokens)
        return slope * (crowd.standing(*sides) - self.rule.even)

    def _slope(self, known_tokens: int, questioned_tokens: int) -> float:
        rule = self.rule
        r = reliability((known_tokens, questioned_tokens), rule.half_reliable, rule.longest)
        return (rule.slope[0] + r * rule.slope[1]) * self.texts / (self.texts + rule.few_texts)

    def _trust_against(self, known: Profile, questioned: Profile) -> float:
        rule, trust = self.rule, self.rule.against
        if known.control is not None:  # if the known texts do not agree, nor need one more
            trust *= (1 + degree(known.control, rule.sound_control)) / 2
        # A reference text by the same author would make that author's habits seem ordinary.
        nearest = max(known.whole.nearest, questioned.whole.nearest)
        return trust * (1 - degree(nearest, rule.own_text) / 2)

    def ceilings(self, known: Profile, questioned: Profile) -> list[Ceiling]:
        rule, distance = self.rule, (known.distance + questioned.distance) / 2
        wording = self.wording.standing(known.wording, questioned.wording)
        formality = rule.caution.formality(known.register, questioned.register)
        # Beside texts that fit poorly, a likeness counts no more than it would without them.
        sides = known.unaided, questioned.unaided
        unaided = max(under(self.unaided.weigh(*sides), self.unaided.ceilings(*sides)), DOUBTFUL)
        misfit = distance
        if self.genres is not None:  # genre is damped in the vectors, so their distance misses it
            drift = shared_drift(self.genres, known.genre, questioned.genre)
            misfit += rule.drift_weight * max(drift - rule.usual_drift, 0)
        return [
            Ceiling(float(np.interp(misfit, rule.poor_fit, (STRONGEST, unaided))), OTHER_KIND),
            Ceiling(ceiling_at(degree(distance, rule.other_kind)), OTHER_KIND),
            Ceiling(ceiling_at(formality * degree(wording, rule.shared_subject)), SHARED_SUBJECT),
        ]
