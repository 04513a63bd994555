"""PAN 2022's measures of answers, and the forensic measures of likelihood ratios.

An answer of exactly 0.5 is a non-answer. `weights` count each pair so many times.
"""

from typing import Any

import numpy as np

from avgraph.evidence.likelihood import TELLING

PAN_MEASURES = ("auc", "c@1", "F1", "f_05_u", "brier")
CONSTANT_ANSWER = 0.501


def pan_measures(
    same: np.ndarray, answers: np.ndarray, weights: np.ndarray | None = None
) -> dict[str, float]:
    """Return the five measures and their mean, `overall`. AUC is 0.5 if one class is absent."""
    same = same.astype(bool)
    weights = np.ones(len(same)) if weights is None else weights
    total, yes, no = weights.sum(), answers > 0.5, answers < 0.5
    hits, false_alarms = weights @ (yes & same), weights @ (yes & ~same)
    misses, rejections = weights @ (no & same), weights @ (no & ~same)
    unanswered = weights @ (answers == 0.5)
    ranked = weights @ same > 0 and weights @ ~same > 0
    values = (
        _auc(same, answers, weights) if ranked else 0.5,
        (hits + rejections) / total * (1 + unanswered / total),
        hits and 2 * hits / (2 * hits + misses + false_alarms),
        hits and 1.25 * hits / (1.25 * hits + 0.25 * (misses + unanswered) + false_alarms),
        1 - weights @ (answers - same) ** 2 / total,
    )
    return dict(zip(PAN_MEASURES, map(float, values), strict=True)) | {
        "overall": float(np.mean(values))
    }


def _auc(same: np.ndarray, answers: np.ndarray, weights: np.ndarray) -> float:
    """Count a tie as half. It is written out because avgraph-skinny has no scikit-learn."""
    rank = np.unique(answers, return_inverse=True)[1]
    true, false = (np.bincount(rank, weights * side) for side in (same, ~same))
    return true @ (false.cumsum() - false / 2) / true.sum() / false.sum()


def error_rates(
    log10_lr: np.ndarray, same: np.ndarray, weights: np.ndarray | None = None
) -> dict[str, Any]:
    """Return the shares of wrong verdicts among strangers and true authors, and of none."""
    balance = 2 * class_balance(same, weights)
    return {
        "false_same": min(float(balance @ (~same & (log10_lr >= TELLING))), 1),
        "false_different": min(float(balance @ (same & (log10_lr <= -TELLING))), 1),
        "inconclusive": float(np.average(np.abs(log10_lr) < TELLING, weights=weights)),
    }


def cllr(same: np.ndarray, log10_lr: np.ndarray, weights: np.ndarray | None = None) -> float:
    """Return the cost of likelihood ratios in bits: 0 is perfect, and 1 is saying nothing."""
    cost = np.logaddexp(0, np.where(same, -log10_lr, log10_lr) * np.log(10)) / np.log(2)
    return float(class_balance(same, weights) @ cost)


def minimum_cllr(same: np.ndarray, scores: np.ndarray, weights: np.ndarray | None = None) -> float:
    """Return Cllr after the best calibration that keeps the scores' order."""
    same = same.astype(bool)
    balance = class_balance(same, weights)
    rank = np.unique(scores, return_inverse=True)[1]
    ties = np.column_stack([np.bincount(rank, balance * side) for side in (same, ~same)])
    pools = _pool_adjacent_violators(ties[ties.any(1)])
    chances = pools / pools.sum(1, keepdims=True)
    return float(np.sum(pools * -np.log2(chances.clip(1e-12))))


def _pool_adjacent_violators(ties: np.ndarray) -> np.ndarray:
    """Join rows of [true, false] weights until the true share rises from each to the next."""
    pools: list[tuple[float, float]] = []
    for true, false in ties.tolist():
        while pools and pools[-1][0] * false >= true * pools[-1][1]:
            lower_true, lower_false = pools.pop()
            true += lower_true
            false += lower_false
        pools.append((true, false))
    return np.array(pools)


def class_balance(same: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Scale weights so that each class sums to one half."""
    same = same.astype(bool)
    weights = np.ones(len(same)) if weights is None else weights
    return weights / np.where(same, weights @ same, weights @ ~same) / 2
