"""The fitted parts, on measures whose true ratios are known."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from avgraph.evidence.calibration import Adaptation
from avgraph.evidence.decision import Outliers
from avgraph.evidence.likelihood import FALSE_DIFFERENT, FALSE_SAME, TELLING
from avgraph.training.margins import fit_margins
from avgraph.training.regression import fit_regression

COUNT = 12_000
SAME = np.arange(COUNT) % 3 == 0  # the prior odds must not matter
TOKENS = dict.fromkeys(("shorter", "longer"), np.full(COUNT, 500))


def noise(seed):
    return np.random.default_rng(seed).normal(size=COUNT)


def test_a_linear_fit_finds_the_true_ratio_of_two_gaussians():
    trials = TOKENS | {"x": 2 * SAME + noise(0)}
    found = fit_regression(trials, ["x"], SAME, penalty=1e-5)(trials)
    assert found == pytest.approx((2 * trials["x"] - 2) / np.log(10), abs=0.15)


def test_hidden_units_learn_that_a_condition_voids_a_measure():
    habit = noise(1) > 0
    trials = TOKENS | {"x": np.where(habit, 2, 2 * SAME) + noise(0), "habit": habit * 1.0}
    found = fit_regression(trials, ["x", "habit"], SAME, penalty=1e-4, units=3)(trials)
    assert np.abs(found[habit]).mean() < 0.1
    assert np.median(found[~habit & SAME]) == pytest.approx(2 / np.log(10), abs=0.15)


def test_margins_hold_the_worst_kind_to_its_rate_and_no_lower():
    kinds = np.arange(COUNT) // (COUNT // 4)
    scores = 2 * SAME - 1 + 0.8 * noise(0) + 0.8 * (kinds == 0)
    trials = {
        "same": SAME,
        "kind": kinds,
        "author": np.arange(COUNT),
        "condition": np.full(COUNT, "plain"),
        "several": np.zeros(COUNT),
        "word_length": np.zeros(COUNT),
    }
    ratios = fit_margins(trials, scores)(scores, trials)
    assert np.mean(ratios[(kinds == 0) & ~SAME] >= TELLING) == pytest.approx(FALSE_SAME, abs=0.01)
    assert np.mean(ratios[SAME] <= -TELLING) < FALSE_DIFFERENT
    assert (ratios[scores < 0] == scores[scores < 0]).all()


def test_an_adaptation_goes_from_the_prior_to_scikit_learns_fit_as_writers_are_added():
    scores = 3 * SAME + 2 * noise(0)
    fit = LogisticRegression(C=np.inf, class_weight="balanced").fit(scores[:, None], SAME)
    expected = np.array([fit.coef_[0, 0], fit.intercept_[0]]) / np.log(10)
    assert Adaptation.fit(scores, SAME, 10**6, (0.3, 0.3)) == pytest.approx(expected, abs=0.01)
    assert Adaptation.fit(scores, SAME, 0, (0.3, 0.3)) == (1, 0)


def test_an_outliers_distance_worked_on_paper():
    shape = {"measures": ["a", "b"], "centre": [1, 1], "whitening": [[1], [-1, 0.5]], "limit": 1}
    assert Outliers(**shape, background=[]).distance({"a": 4, "b": 15}) == pytest.approx(5)
    assert Outliers(**shape, background=["a"]).distance({"a": 4, "b": 15}) == pytest.approx(1)
