"""The chance that none of some candidates wrote a text.

A text's fit to a candidate is its likeness to them, as a share of their own texts' likeness to each
other. Both are measured from the candidate's likeness to the other candidates.
"""

import numpy as np

SLOPE = 5.0  # of the log of a likelihood ratio, by fit
# The best fit below which an outsider is likelier is a blend of the usual one, which counts as so
# many texts, and the one that this share of the candidates' own texts fall below.
USUAL_LIMIT, USUAL_WEIGHT, DOUBTED_SHARE = 0.82, 20, 0.17
USUAL_COHESION, LEAST_COHESION = 0.04, 0.01
RIVALS = 0.5  # a text that is like all of the candidates is that much less like one
BOUNDS = 0.02, 0.95


class Outsiders:
    def __init__(
        self, kernel: np.ndarray, labels: np.ndarray, groups: np.ndarray, tokens: np.ndarray
    ) -> None:
        """`kernel` is [pieces, pieces]. Pieces of one group are no test of each other."""
        self.labels = labels
        same, apart = labels[:, None] == labels, groups[:, None] != groups

        def means(among: np.ndarray) -> np.ndarray:
            counts = np.bincount(labels, among.sum(1))
            return np.bincount(labels, (kernel * among).sum(1)) / np.where(counts, counts, np.nan)

        self.usual = means(~same)
        cohesion = means(same & apart) - self.usual
        known = ~np.isnan(cohesion)
        typical = cohesion[known].mean() if known.any() else USUAL_COHESION
        self.cohesion = ((np.where(known, cohesion, typical) + typical) / 2).clip(LEAST_COHESION)
        own = [
            self._fit(kernel[row], tokens[row], apart[row])
            for row in np.flatnonzero((same & apart).any(1))
        ]
        found = np.quantile(own, DOUBTED_SHARE) if own else 0
        self.limit = np.average([USUAL_LIMIT, found], weights=[USUAL_WEIGHT, len(own)])

    def _fit(self, products: np.ndarray, tokens: float, among: np.ndarray) -> float:
        """Return a text's best fit, by its products with some of the pieces."""
        sums, counts = (np.bincount(self.labels, x) for x in (products * among, among))
        likeness = sums / counts.clip(1) - self.usual
        rivals = (likeness.sum() - likeness.max()) / (len(likeness) - 1)
        best = ((likeness - RIVALS * rivals) / self.cohesion).max()
        return float(best / np.sqrt(tokens / (tokens + 500)))

    def probability(self, products: np.ndarray, tokens: float) -> float:
        """`products` are the text's with each piece. The prior odds of an outsider are even."""
        fit = self._fit(products, tokens, np.ones(len(products)))
        return float(np.clip(1 / (1 + np.exp(min(SLOPE * (fit - self.limit), 50))), *BOUNDS))
