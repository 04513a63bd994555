"""A fitted map from a case's measures to a likelihood ratio. A model stores all of its numbers."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field

from avgraph.base.sections import Count, Positive, Section, Weight
from avgraph.evidence.measures import class_balance

Values = Mapping[str, Any]  # each measure of one case, or an array of it for many
Margin = Annotated[float, Field(gt=0, le=1)]
NEWTON_STEPS = 20


class Term(Section):
    measure: str
    power: Annotated[int, Field(ge=0, le=2)] = 0  # of the lengths' reliability
    weight: Weight


class Layer(Section):
    """Hidden tanh units, through which one measure can change what another counts for."""

    measures: list[str]
    weights: list[list[Weight]]  # [measures, units]
    outputs: list[Weight]


class Lengths(Section):
    """Reliability grows from 0 towards 1 with the number of tokens on each side."""

    half: Count
    longest: Annotated[Count, Field(lt=2**40)]  # more tokens than were seen add no confidence

    def added_to(self, measures: Values) -> Values:
        counted = (np.minimum(measures[side], self.longest) for side in ("shorter", "longer"))
        shorter, longer = (tokens / (tokens + self.half) for tokens in counted)
        reliability = np.sqrt(shorter * longer)
        added = {
            "one": np.ones_like(shorter),
            "reliability": reliability,
            "least_reliability": shorter,
        }
        return {**measures, **added}


class Regression(Section):
    """The sum of some terms, and perhaps of a layer's units."""

    lengths: Lengths
    terms: list[Term]
    layer: Layer | None

    def __call__(self, measures: Values) -> Any:
        values = self.lengths.added_to(measures)
        reliability = values["reliability"]
        total = sum(t.weight * values[t.measure] * reliability**t.power for t in self.terms)
        if self.layer is None:
            return total
        inputs = np.stack([values[name] for name in self.layer.measures], axis=-1)
        return total + np.tanh(inputs @ self.layer.weights) @ self.layer.outputs


class Margins(Section):
    """The share of a log ratio that stands, since each kind of text shifts all of its scores.

    A pair is for cases with one known text, and for those with several.
    """

    for_two: tuple[Margin, Margin]
    for_one: tuple[Margin, Margin]
    # Strangers who keep to one house style look alike, and a new house style cannot be foreseen.
    for_one_if_formal: tuple[Margin, Margin]
    formal: Positive | None  # the mean length of words from which prose is formal

    def is_formal(self, measures: Values) -> Any:
        return measures["word_length"] >= (self.formal or np.inf)

    def __call__(self, log10_lr: Any, measures: Values) -> Any:
        several = np.asarray(measures["several"], int)
        for_one = np.where(
            self.is_formal(measures),
            np.take(self.for_one_if_formal, several),
            np.take(self.for_one, several),
        )
        return log10_lr * np.where(log10_lr > 0, for_one, np.take(self.for_two, several))


class Calibration(Section):
    regression: Regression
    margins: Margins
    # The log10 LRs that its trials bear out
    lowest: Annotated[float, Field(gt=-12, lt=-0.001)]
    highest: Annotated[float, Field(gt=0.001, lt=12)]


class Adaptation(NamedTuple):
    """A slope and an offset for the scores of one kind of text."""

    slope: float
    offset: float

    @classmethod
    def fit(
        cls, scores: np.ndarray, same: np.ndarray, writers: int, spread: Sequence[float]
    ) -> Self:
        """Fit on some writers' own cases, under a normal prior: so far kinds `spread` from (1, 0).

        A writer's cases share their texts, so each writer counts as one case of either class.
        """
        x = np.column_stack([scores, np.ones(len(scores))]) * np.log(10)
        weights = 2 * writers * class_balance(same)
        prior = np.array([1.0, 0.0])
        precision = np.diag(np.power(spread, -2.0))
        found = prior
        for _ in range(NEWTON_STEPS):
            chance = (1 + np.tanh(x @ found / 2)) / 2
            gradient = x.T @ (weights * (chance - same)) + precision @ (found - prior)
            curvature = (x.T * weights * np.maximum(chance * (1 - chance), 0.05)) @ x + precision
            found = found - np.linalg.solve(curvature, gradient)
        return cls(max(float(found[0]), 0), float(found[1]))

    def __call__(self, score: Any) -> Any:
        return self.slope * score + self.offset
