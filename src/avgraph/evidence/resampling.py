"""Uncertainty over authors. Pairs share their authors, so pairs are no independent draws.

It is the jackknife with Student's t: each author is left out in turn, with every pair that involves
them. With few authors, a bootstrap's percentiles cover the truth far less often than they claim.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

LEAST_AUTHORS = 4  # with fewer, intervals are withheld


class Estimate(NamedTuple):
    """A value with its 95% interval, if it has one."""

    value: float
    low: float | None
    high: float | None


def jackknife_weights(authors: np.ndarray, classes: np.ndarray, most_groups: int) -> np.ndarray:
    """Return [1 + groups, pairs]: all ones, then the weights without each group of authors.

    `authors` is [pairs, 2]. Each class keeps its total weight, since PAN's measures depend on the
    balance of the classes. Where no interval can be given, there is only the first row.
    """
    names, sides = np.unique(authors, return_inverse=True)
    whole = np.ones((1, len(classes)))
    if len(names) < LEAST_AUTHORS:
        return whole
    groups = min(len(names), most_groups)
    group_of = np.random.default_rng(0).permutation(len(names)) % groups
    left_out = np.arange(groups)[:, None, None]
    weights = (group_of[sides.reshape(-1, 2)] != left_out).all(2).astype(float)
    for label in np.unique(classes):
        own = classes == label
        totals = weights[:, own].sum(1, keepdims=True)
        if not totals.all():
            return whole
        weights[:, own] *= own.sum() / totals
    return np.vstack([whole, weights])


def variance(values: np.ndarray) -> np.ndarray:
    """Return the variance of estimates from their [..., 1 + groups] values under those weights."""
    groups = values.shape[-1] - 1
    return values[..., 1:].var(-1) * (groups - 1)


@cache
def _students_t(freedom: int) -> float:
    """Return the t that |T| passes 5% of the time. avgraph-skinny has no SciPy to ask.

    With t = sqrt(freedom) tan(angle), the angle's density is cos(angle) ** (freedom - 1).
    """
    edges = np.linspace(0, np.pi / 2, 100_001)
    mass = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return float(np.sqrt(freedom) * np.tan(np.interp(0.95 * mass[-1], mass, edges[1:])))


def with_interval(values: np.ndarray) -> Estimate:
    """`values` are a measure's under each of those weights."""
    value = float(values[0])
    groups = len(values) - 1
    if not groups:
        return Estimate(value, None, None)
    margin = float(_students_t(groups - 1) * np.sqrt(variance(values)))
    return Estimate(value, value - margin, value + margin)


def share_with_interval(values: np.ndarray) -> Estimate:
    """For a measure from 0 to 1, whose errors are even on the scale of log odds.

    At 0 or 1 the data show no variance, though there is some, so the interval is withheld.
    """
    value, _, high = with_interval(values)
    if high is None or not 1e-9 < value < 1 - 1e-9:
        return Estimate(value, None, None)
    margin = (high - value) / (value * (1 - value))
    log_odds = np.log(value / (1 - value)) + np.array([-margin, margin])
    low, high = np.exp(-np.logaddexp(0, -log_odds)).tolist()
    return Estimate(value, low, high)


def share_with_unmet_authors(values: np.ndarray, authors: int) -> Estimate:
    """As `share_with_interval`, but never certain, even of a share of 0 or 1.

    A sample may well hold none of a sort of author that has up to some share of all (Clopper and
    Pearson's bound). The interval leaves room for such authors, whatever their cases would give.
    """
    value, low, high = share_with_interval(values.clip(0, 1))
    unmet = 1 - 0.025 ** (1 / authors)
    least = value * (1 - unmet)
    most = least + unmet
    if low is None or high is None:
        return Estimate(value, least, most)
    return Estimate(value, min(low, least), max(high, most))


def holm(p: np.ndarray) -> np.ndarray:
    """Correct p-values for their number (Holm, 1979)."""
    order = np.argsort(p)
    corrected = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)).clip(max=1)
    return corrected[np.argsort(order)]
