"""Any method's scores as likelihood ratios, by logistic regression on labelled pairs."""

from collections.abc import Callable, Sequence

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.benchmark.method import Method
from avgraph.corpus.folds import matched_cases
from avgraph.corpus.records import Case, Document
from avgraph.evidence.likelihood import fit_log_ratio

Scorer = Callable[[Sequence[Case]], np.ndarray]
CALIBRATION_CASES = 1000


def fitted(
    method: Method, training: Sequence[Document], cases: int | None, known: int, seed: int
) -> Scorer:
    """Fit a method, and calibrate it if it needs that. Return the function that gives log10 LRs."""

    def score(cases: Sequence[Case]) -> np.ndarray:
        scores = np.asarray(method.score(cases), float)
        if scores.shape[:1] != (len(cases),) or not np.isfinite(scores).all():
            raise AvgraphError(
                f"{type(method).__name__}.score must give each case a finite number."
            )
        return scores

    method.fit(training)
    if getattr(method, "calibrated", False):
        return score
    rows = np.arange(len(training))
    drawn = matched_cases(training, rows, cases or CALIBRATION_CASES, known, seed)
    return calibrate(score, training, drawn)


def calibrate(
    score: Scorer, documents: Sequence[Document], drawn: Sequence[Sequence[int]]
) -> Scorer:
    """Each of `drawn` is rows of `documents`: the known texts, and last the questioned one."""
    if len(drawn) == 0:
        raise AvgraphError("No training author has two texts, so nothing can be calibrated.")
    texts = [[documents[row].text for row in rows] for rows in drawn]
    scores = score([Case(tuple(known), questioned) for *known, questioned in texts])
    same = np.array([documents[rows[0]].author == documents[rows[-1]].author for rows in drawn])
    centre = scores.mean(0)

    def features(scores: np.ndarray) -> np.ndarray:
        return np.column_stack([scores - centre, np.ones(len(scores))])

    weights = fit_log_ratio(features(scores), same)
    return lambda cases: features(score(cases)) @ weights
