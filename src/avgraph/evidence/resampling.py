"""Uncertainty over authors. Pairs share their authors, so pairs are no independent draws."""

import numpy as np


def author_weights(
    authors: np.ndarray, same: np.ndarray, resamples: int, generator: np.random.Generator
) -> np.ndarray:
    """Return [1 + resamples, pairs]: all ones, then how often each resample holds each pair.

    `authors` is [pairs, 2].
    """
    names, sides = np.unique(authors, return_inverse=True)
    a, b = sides.reshape(-1, 2).T
    rows: list[np.ndarray] = [np.ones(len(same))]
    while len(rows) <= resamples:
        times = np.bincount(generator.integers(len(names), size=len(names)), minlength=len(names))
        row = times[a] * np.where(a == b, 1, times[b])
        if set(same[row > 0]) == set(same):
            rows.append(row)
    return np.array(rows)


def with_interval(values: np.ndarray) -> list[float]:
    """Return the estimate and its 95% interval, from its value under each of those weights."""
    return [float(values[0]), *np.quantile(values[1:], [0.025, 0.975]).tolist()]


def holm(p: np.ndarray) -> np.ndarray:
    """Correct p-values for their number (Holm, 1979)."""
    order = np.argsort(p)
    corrected = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)).clip(max=1)
    return corrected[np.argsort(order)]
