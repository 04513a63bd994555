"""Logistic regression at even prior odds, with or without a hidden layer."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from avgraph.evidence.calibration import Layer, Lengths, Regression, Term, Values
from avgraph.evidence.measures import class_balance

HALF_RELIABLE = 500  # tokens
NETWORKS, STEPS = 3, 150  # the mean of several networks is steadier than one of their joint size


def fit_regression(
    trials: Values,
    measures: Sequence[str],
    truth: np.ndarray,
    penalty: float,
    units: int = 0,
    powers: Sequence[int] = (0,),
    weights: np.ndarray | None = None,
) -> Regression:
    """Return the log10 odds of `truth`. `units` are those of each network.

    Each measure counts once for each of these `powers` of the lengths' reliability. `penalty` is on
    the squared weights of standardised measures, beside a loss that is a mean. With `weights` for
    the trials, the prior odds are theirs, and not even.
    """
    lengths = Lengths(half=HALF_RELIABLE, longest=int(np.quantile(trials["longer"], 0.99)))
    values = lengths.added_to(trials)
    names = [*measures, "reliability", "least_reliability"] if units else list(measures)
    keys = list(product([*names, "one"], powers))
    keys.sort(key=lambda key: key == ("one", 0))
    raw = np.column_stack([values[name] * values["reliability"] ** power for name, power in keys])
    standardise = _standardiser(raw)
    inputs = (raw @ standardise).astype(np.float32)
    shares = class_balance(truth) if weights is None else weights / weights.sum()
    balance = shares.astype(np.float32)
    fits = [
        _fit(inputs, truth, balance, penalty, units, seed)
        for seed in range(NETWORKS if units else 1)
    ]
    direct, hidden, outputs = zip(*fits, strict=True)
    linear = rounded(standardise @ np.mean(direct, axis=0) / np.log(10))
    terms = [Term(measure=m, power=p, weight=w) for (m, p), w in zip(keys, linear, strict=True)]
    layer = Layer(
        measures=[name for name, _ in keys],
        weights=rounded(standardise @ np.hstack(hidden)),
        outputs=rounded(np.concatenate(outputs) / len(fits) / np.log(10)),
    )
    return Regression(lengths=lengths, terms=terms, layer=layer if units else None)


def _standardiser(raw: np.ndarray) -> np.ndarray:
    """Return the matrix that gives z-scores. The last column is all ones, and stays so."""
    deviations = raw[:, :-1].std(0)
    scales = np.divide(1, deviations, out=np.zeros_like(deviations), where=deviations > 1e-6)
    matrix = np.diag([*scales, 1])
    matrix[-1, :-1] = -raw[:, :-1].mean(0) * scales
    return matrix


def _fit(
    x: np.ndarray, truth: np.ndarray, balance: np.ndarray, penalty: float, units: int, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the direct weights, the hidden units' [inputs, units], and those of their outputs."""
    size = x.shape[1]

    def unpacked(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        direct, hidden, outputs = np.split(flat, [size, size * (1 + units)])
        return direct, hidden.reshape(size, units), outputs

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        direct, hidden, outputs = unpacked(flat.astype(np.float32))
        active = np.tanh(x @ hidden)
        logits = x @ direct + active @ outputs
        loss = np.dot(balance, np.logaddexp(0, np.where(truth, -logits, logits)).astype(float))
        errors = balance * (expit(logits) - truth)
        through = errors[:, None] * outputs * (1 - active**2)
        gradient = np.concatenate([errors @ x, (x.T @ through).ravel(), errors @ active])
        return loss + penalty * flat @ flat / 2, gradient + penalty * flat

    start = np.random.default_rng(seed).normal(0, 0.1, size * (1 + units) + units)
    found = minimize(
        loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}
    )
    return unpacked(found.x)


def rounded(numbers: np.ndarray, decimals: int = 5) -> list:
    return np.vectorize(lambda x: float(f"{x:.{decimals}e}"), otypes=[float])(numbers).tolist()
