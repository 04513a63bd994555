"""Measures of verification with 95% intervals over authors, alone and as paired differences."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy import stats

from avgraph.benchmark.schemas import UNNAMED
from avgraph.evidence.measures import cllr, error_rates, minimum_cllr, pan_measures
from avgraph.evidence.resampling import (
    Estimate,
    jackknife_weights,
    share_with_interval,
    variance,
    with_interval,
)

KEY = ["fold", "id"]


class Scored(NamedTuple):
    """A method's answers, with the folds pooled. Methods on the same cases share their weights."""

    answers: pl.DataFrame
    resamples: int
    measures: dict[str, np.ndarray]  # each under the jackknife's weights

    @classmethod
    def of(cls, answers: pl.DataFrame, resamples: int) -> Self:
        same = answers["same"].to_numpy()
        chances = answers["probability"].to_numpy()
        ratios = answers["log10_lr"].to_numpy()
        rows = []
        for weights in jackknife_weights(_authors(answers), same, resamples):
            row = pan_measures(same, chances, weights) | error_rates(ratios, same, weights)
            row["decided"] = 1 - row["inconclusive"]
            row["cllr"] = cllr(same, ratios, weights)
            row["minimum_cllr"] = minimum_cllr(same, ratios, weights)
            rows.append(row)
        return cls(answers, resamples, {key: np.array([r[key] for r in rows]) for key in rows[0]})

    def value(self, measure: str) -> float:
        return float(self.measures[measure][0])

    def estimate(self, measure: str) -> Estimate:
        values = self.measures[measure]
        if measure == "cllr":
            return with_interval(values)
        varies = self.answers["log10_lr"].n_unique() > 1
        if measure.startswith("false_") and values[0] == 0 and len(values) > 1 and varies:
            # The jackknife sees no variance here. This is Clopper and Pearson's bound, by authors.
            at_risk = self.answers.filter(same=measure == "false_different")
            return Estimate(0, 0, 1 - 0.025 ** (1 / at_risk["author_a"].n_unique()))
        return share_with_interval(values)

    def on_cases_of(self, other: "Scored") -> Self:
        """A slow method answers only some of the cases."""
        if len(self.answers) <= len(other.answers):
            return self
        shared = self.answers.join(other.answers, on=KEY, how="semi", maintain_order="left")
        return self.of(shared, self.resamples)


def _authors(answers: pl.DataFrame) -> np.ndarray:
    """A corpus without author ids has a made-up one for each stranger, who must not count twice."""
    unnamed = pl.col("author_b").str.ends_with(UNNAMED)
    second = pl.when(unnamed).then("author_a").otherwise("author_b")
    return answers.select("author_a", author_b=second).to_numpy()


def paired_test(differences: Sequence[np.ndarray]) -> tuple[Estimate, float | None]:
    """Return the mean of independent corpora's differences under the jackknife, and its p-value.

    The degrees of freedom are Welch and Satterthwaite's.
    """
    mean = float(np.mean([values[0] for values in differences]))
    freedoms = np.array([len(values) - 2 for values in differences])
    if freedoms.min() < 1:
        return Estimate(mean, None, None), None
    parts = np.array([variance(values) for values in differences]) / len(differences) ** 2
    if not parts.any():
        return Estimate(mean, None, None), None
    error = np.sqrt(parts.sum())
    student = stats.t(parts.sum() ** 2 / (parts**2 / freedoms).sum())
    margin = float(student.ppf(0.975) * error)
    return Estimate(mean, mean - margin, mean + margin), float(2 * student.sf(abs(mean) / error))
