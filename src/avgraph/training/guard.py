"""Fit the guard against imitation. Only cases that would get "same author" concern it."""

from collections.abc import Sequence

import numpy as np
from scipy.stats.mstats import hdquantiles

from avgraph.base.errors import AvgraphError
from avgraph.evidence.calibration import Calibration, Regression
from avgraph.evidence.decision import Guard
from avgraph.evidence.likelihood import TELLING
from avgraph.training.columns import Columns, where
from avgraph.training.regression import fit_regression

REUSE = ("reuse2", "reuse3")  # which mean the same for any encoder
CLOSENESS = ("punctuation_excess", "openings_excess")
IMITATIONS_PASSED = 0.08
PENALTY = 0.5  # imitations are few, and of one maker, so every measure keeps a say


def fit_guards(alone: Calibration, trials: Columns, imitated: Columns) -> tuple[Guard, Guard]:
    """Return the model's own guard, and a portable one that holds back as much."""
    true = _true_verdicts(alone, trials)
    own = where(true, true["several"] > 0)
    fakes = where(imitated, ~imitated["same"] & (imitated["several"] > 0))
    allowed = IMITATIONS_PASSED * len(fakes["same"])
    fakes = where(fakes, _is_alike(alone, fakes))
    if len(fakes["same"]) <= allowed:
        raise AvgraphError("Too few of `calibration.imitations` deceive the model to fit a guard.")

    def suspicion_by(measures: Sequence[str]) -> Regression:
        both = {name: np.concatenate([own[name], fakes[name]]) for name in fakes}
        return fit_regression(both, measures, ~both["same"], PENALTY)

    suspicion = suspicion_by([*REUSE, *(name for name in CLOSENESS if name in trials)])
    # Harrell and Davis's quantile, since a plain one would hang on a single imitation
    (least,) = hdquantiles(suspicion(fakes), allowed / len(fakes["same"]))
    share = float(np.mean(suspicion(own) >= least).clip(0.01, 0.5))
    return _holding_back(share, suspicion, true), _holding_back(share, suspicion_by(REUSE), true)


def refitted(guard: Guard, alone: Calibration, trials: Columns) -> Guard:
    """Return a portable guard with its limits moved to suit these writers."""
    true = _true_verdicts(alone, trials)
    return _holding_back(guard.held_back, guard.suspicion, true) if len(true["same"]) else guard


def _is_alike(alone: Calibration, trials: Columns) -> np.ndarray:
    return alone.margins(alone.regression(trials), trials) >= TELLING


def _true_verdicts(alone: Calibration, trials: Columns) -> Columns:
    is_plain = trials["condition"] != "habit"
    return where(trials, trials["same"] & is_plain & _is_alike(alone, trials))


def _holding_back(share: float, suspicion: Regression, true: Columns) -> Guard:
    found = suspicion(true)
    groups = (found[true["several"] == several] for several in (0, 1))
    one, several = (np.quantile(own if len(own) else found, 1 - share) for own in groups)
    return Guard(suspicion=suspicion, limits=(one, several), held_back=share)
