"""Ridge regression from texts' vectors to their authors, in its kernel form."""

import numpy as np

PENALTY, DRAWS = 0.3, 30
CAUTION = 0.5  # how strongly probabilities are flattened, in texts' worth of evidence


def ridge(kernel: np.ndarray, labels: np.ndarray, authors: int) -> np.ndarray:
    """Return each training text's weight for each author, from [texts, texts] products."""
    targets = np.eye(authors, dtype=kernel.dtype)[labels] - 1 / authors
    system = kernel + PENALTY * np.eye(len(kernel), dtype=kernel.dtype)
    return np.linalg.solve(system, targets)


def fair_weights(kernel: np.ndarray, labels: np.ndarray, authors: int) -> np.ndarray:
    """Ridge regression, averaged over draws in which every candidate has as many pieces."""
    generator = np.random.default_rng(0)
    own = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    fewest, weights = min(map(len, own)), np.zeros((len(labels), authors))
    # One draw is enough if it takes every piece, and a few if there are thousands.
    draws = 1 if fewest * len(own) == len(labels) else DRAWS if len(labels) <= 1000 else 3
    for _ in range(draws):
        rows = np.concatenate([generator.permutation(rows)[:fewest] for rows in own])
        weights[rows] += ridge(kernel[np.ix_(rows, rows)], labels[rows], authors) / draws
    return weights


def best_sharpness(scores: np.ndarray, labels: np.ndarray) -> float:
    """Return the factor that turns held-out [pieces, authors] scores into the best logits."""
    balance = 1 / np.bincount(labels)[labels] / len(scores.T) * len(labels)
    spread = scores.std(1).mean() + 1e-9

    def loss(factor: float) -> float:
        logits = factor * scores / spread
        surprise = np.logaddexp.reduce(logits, axis=1) - logits[np.arange(len(labels)), labels]
        return balance @ surprise + CAUTION * factor**2 / 2

    return float(min(np.geomspace(1e-3, 30, 200 if scores.size < 1e6 else 40), key=loss) / spread)
