"""Margins: the largest factors under which the worst kind of text keeps to a rate of error."""

import numpy as np

from avgraph.evidence.calibration import Margins
from avgraph.evidence.likelihood import FALSE_DIFFERENT, FALSE_SAME, TELLING
from avgraph.training.columns import Columns
from avgraph.training.trials import ORDINARY

HABIT_FALSE_SAME = 0.1  # where strangers share a habit of typing
SUBJECT_FALSE_SAME = 0.11  # and where they share a subject, over all kinds
FORMAL_FALSE_SAME = 0.035  # in formal prose of a kind that the calibration has not met
# A kind's rate is taken as if it had so many more authors, at the rate of all kinds.
PRIOR_AUTHORS = 10
FACTORS = np.arange(100, 9, -1) / 100


def fit_margins(
    trials: Columns,
    scores: np.ndarray,
    formal: float | None = None,
    unmet: np.ndarray | None = None,
) -> Margins:
    """`unmet` are the scores of calibrations that left each trial's kind out, for formal prose."""
    same, condition = trials["same"], trials["condition"]
    is_ordinary = np.isin(condition, ORDINARY)
    is_formal = trials["word_length"] >= (formal or np.inf)
    one_kind = trials | {"kind": condition}
    formal_scores = scores if unmet is None else unmet
    found = []
    for several in (0, 1):
        own = trials["several"] == several
        strangers = own & ~same & ~is_formal
        for_two = _margin(trials, -scores, own & same & is_ordinary, FALSE_DIFFERENT)
        for_one = min(
            _margin(trials, scores, strangers & is_ordinary, FALSE_SAME),
            _margin(trials, scores, strangers & (condition == "habit"), HABIT_FALSE_SAME),
            _margin(one_kind, scores, strangers & (condition == "subject"), SUBJECT_FALSE_SAME),
        )
        formal_strangers = own & ~same & is_formal & is_ordinary
        if_formal = _margin(trials, formal_scores, formal_strangers, FORMAL_FALSE_SAME)
        found.append((for_two, for_one, min(for_one, if_formal)))
    two, one, formal_one = zip(*found, strict=True)
    return Margins(for_two=two, for_one=one, for_one_if_formal=formal_one, formal=formal)


def _margin(trials: Columns, misleading: np.ndarray, rows: np.ndarray, rate: float) -> float:
    """`misleading` is how far each score leans the wrong way."""
    if not rows.any():
        return 1
    errors = np.outer(FACTORS, misleading[rows]) >= TELLING
    worst = np.zeros(len(FACTORS))
    for kind in np.unique(trials["kind"][rows]):
        own = trials["kind"][rows] == kind
        weights = len(np.unique(trials["author"][rows][own])), PRIOR_AUTHORS
        rates = np.average([errors[:, own].mean(1), errors.mean(1)], axis=0, weights=weights)
        worst = np.maximum(worst, rates)
    return float(FACTORS[worst <= rate].max(initial=FACTORS[-1]))
