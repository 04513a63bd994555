"""Turn scores into likelihood ratios that the calibration pairs can support."""

import numpy as np

TELLING = 0.5  # the log10 LR, about 3 to 1, from which a verdict is given
# The rates of wrong verdicts to which margins hold the worst kind of text, in ordinary conditions
FALSE_SAME, FALSE_DIFFERENT = 0.06, 0.06
STRONGEST = 2.0  # the end of the verbal scale, which no ratio may pass


def probability(log10_lr: np.ndarray | float) -> np.ndarray:
    """Return the probability of "same author" at even prior odds."""
    return 1 / (1 + 10.0 ** -np.asarray(log10_lr))


def log10_ratio(probabilities: np.ndarray) -> np.ndarray:
    bounded = probabilities.clip(1e-12, 1 - 1e-12)
    return np.log10(bounded / (1 - bounded))


def bounded(log10_lr: np.ndarray | float, lowest: float, highest: float) -> np.ndarray:
    """Bend ratios towards the bounds. Unlike clipping, this keeps their order."""
    bound = np.where(np.asarray(log10_lr) > 0, highest, -lowest)
    return log10_lr / (1 + (log10_lr / bound) ** 4) ** 0.25


def fit_log_ratio(features: np.ndarray, same: np.ndarray, freedom: float = 1) -> np.ndarray:
    """Return the weights of [pairs, features] in log10 LR, by logistic regression at even odds."""
    from sklearn.linear_model import LogisticRegression  # scoring does without its slow import

    sizes = np.sqrt(np.mean(features**2, axis=0)) + 1e-12
    regression = LogisticRegression(
        C=freedom, fit_intercept=False, class_weight="balanced", max_iter=1000
    )
    return regression.fit(features / sizes, same).coef_[0] / sizes / np.log(10)


def supported_bounds(log10_lr: np.ndarray, same: np.ndarray, authors: int) -> tuple[float, float]:
    """Return the lowest and highest log10 LR that these pairs bear out.

    A ratio of t is borne out if pairs reach it t times as often in its own class as in the other,
    even with one more misleading pair (after Vergeer et al., 2016). Pairs share their authors, so
    no ratio may exceed the number of authors either.
    """

    def highest(own: np.ndarray, other: np.ndarray) -> float:
        steps = np.linspace(0.05, np.log10(authors), 100)
        reached = (own >= steps[:, None]).mean(1)
        misled = ((other >= steps[:, None]).sum(1) + 1) / (len(other) + 1)
        return float(steps[reached >= 10**steps * misled].max(initial=steps[0]))

    same_author, strangers = log10_lr[same], log10_lr[~same]
    return -highest(-strangers, -same_author), highest(same_author, strangers)
