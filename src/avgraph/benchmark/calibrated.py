"""Any method's scores as likelihood ratios, by logistic regression on labelled pairs."""

from collections.abc import Callable, Sequence

import numpy as np

from avgraph.corpus.records import Case, Document
from avgraph.evidence.likelihood import fit_log_ratio

Scorer = Callable[[Sequence[Case]], np.ndarray]


def calibrate(score: Scorer, documents: Sequence[Document], pairs: np.ndarray) -> Scorer:
    """Return the function that gives log10 LRs, fitted on [pairs, 2] rows of `documents`."""
    scores = score([Case((documents[a].text,), documents[b].text) for a, b in pairs])
    same = np.array([documents[a].author == documents[b].author for a, b in pairs])
    centre = scores.mean(0)

    def features(scores: np.ndarray) -> np.ndarray:
        return np.column_stack([scores - centre, np.ones(len(scores))])

    weights = fit_log_ratio(features(scores), same)
    return lambda cases: features(score(cases)) @ weights
