"""Weigh several experts' scores into one probability for each author."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

CAUTION = 0.5  # how strongly the weights are drawn to zero, in texts' worth of evidence


def fusion_weights(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the weight of each expert, at least 0, from held-out [experts, texts, authors] scores.

    Every author counts equally, however many texts they have.
    """
    spreads = scores.std(axis=2).mean(axis=1) + 1e-9
    scaled = scores / spreads[:, None, None]
    balance = 1 / np.bincount(labels)[labels]
    balance *= len(labels) / balance.sum()
    truth = np.eye(scores.shape[2])[labels]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(np.tensordot(weights, scaled, 1), axis=1)
        errors = balance[:, None] * (np.exp(logs) - truth)
        value = CAUTION * weights @ weights / 2 - balance @ (logs * truth).sum(1)
        return value, CAUTION * weights + np.tensordot(scaled, errors)

    start, bounds = np.ones(len(scores)) / len(scores), [(1e-3, None)] * len(scores)
    return minimize(loss, start, jac=True, bounds=bounds).x / spreads
