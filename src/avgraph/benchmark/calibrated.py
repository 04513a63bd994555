"""Any method's scores as likelihood ratios, by a regression on authors whom it never saw."""

from collections.abc import Callable, Sequence

import numpy as np

from avgraph.base.errors import AvgraphError, counted
from avgraph.benchmark.method import Method
from avgraph.corpus.records import Case, Document
from avgraph.corpus.sampling import deal_authors, draw_cases
from avgraph.evidence.likelihood import bounded, fit_log_ratio

Scorer = Callable[[Sequence[Case]], np.ndarray]
PARTS, LEAST_AUTHORS = 3, 4  # one part of the authors calibrates


def fitted(method: Method, texts: Sequence[Document], cases: int, known: int, seed: int) -> Scorer:
    """Fit a method, and calibrate it if it needs that. Return the function that gives log10 LRs."""
    if getattr(method, "calibrated", False):
        method.fit(texts)
        return lambda cases: _scores(method, cases)[:, 0]
    if (authors := len({text.author for text in texts})) < LEAST_AUTHORS:
        raise AvgraphError(
            f"A fold has {counted(authors, 'author')} to learn from, but to fit and calibrate a "
            f"method takes {LEAST_AUTHORS}."
        )
    held_out, *others = deal_authors(texts, PARTS, seed)
    draws = draw_cases(held_out, cases, known=known, seed=seed)
    if not draws:
        raise AvgraphError("No training author has two texts, so nothing can be calibrated.")
    method.fit([text for part in others for text in part])
    asked = [
        Case(tuple(held_out[row].text for row in draw.known), held_out[draw.questioned].text)
        for draw in draws
    ]
    same = np.array([draw.same for draw in draws])
    ratios = _calibration(_scores(method, asked), same, len({text.author for text in held_out}))
    return lambda cases: ratios(_scores(method, cases))


def _scores(method: Method, cases: Sequence[Case]) -> np.ndarray:
    scores = np.asarray(method.score(cases), float)
    if scores.shape[:1] != (len(cases),) or not np.isfinite(scores).all():
        raise AvgraphError(f"{type(method).__name__}.score must give each case a finite number.")
    return scores.reshape(len(cases), -1)


def _calibration(
    scores: np.ndarray, same: np.ndarray, authors: int
) -> Callable[[np.ndarray], np.ndarray]:
    """A score of exactly 0 declines its case, which then fits nothing and gets a ratio of 1."""
    answered = scores.any(1)
    if len(set(same[answered])) < 2:
        raise AvgraphError("It declined too many cases to be calibrated.")
    centre = scores[answered].mean(0)

    def features(scores: np.ndarray) -> np.ndarray:
        return np.column_stack([scores - centre, np.ones(len(scores))])

    weights = fit_log_ratio(features(scores[answered]), same[answered])
    limit = np.log10(authors)  # cases share their authors, so few authors bear out no large ratio
    return lambda scores: bounded(features(scores) @ weights, -limit, limit) * scores.any(1)
