"""Whether a case is of one of the few kinds of text on which a model was tried.

Any two texts of another kind depart from the training texts alike, as one author's would.
Their mean novelty can hide it: a report has rarer words than a novel, but plainer grammar.
"""

from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from avgraph.base.sections import Positive, Section, Weight
from avgraph.evidence.caution import DOUBTFUL, STRONGEST
from avgraph.evidence.style import Ceiling
from avgraph.lang.tokens import Tokens

LEAST_TEXTS, SHRINKAGE = 30, 0.02
INSIDE = 0.6, 0.8  # of true authors' held-out cases, the shares below `onset` and `limit`
FAR, FAINT = 1.5, 0.1  # at so many times the limit, the highest log10 LR
UNTRIED_KIND = (
    "These texts are unlike those that the model was tried on, and strangers who write one kind of "
    "text look alike, so their likeness is no verdict. Give --reference a few dozen texts of the "
    "same kind, by other writers."
)


def position(novelties: np.ndarray, tokens: Tokens) -> np.ndarray:
    """Return a text's novelty in each view, and the mean length of its words."""
    lengths = [len(word) for word in tokens.words if word[:1].isalpha()]
    return np.append(novelties, sum(lengths) / max(len(lengths), 1))


class Region(Section):
    """Where the texts of one kind lie."""

    centre: list[Weight]
    whitening: list[list[Weight]]

    @classmethod
    def around(cls, positions: np.ndarray) -> Self:
        covariance = np.cov(positions.T)
        covariance += np.diag(SHRINKAGE * covariance.diagonal() + 1e-4)
        whitening = np.linalg.inv(np.linalg.cholesky(covariance))
        return cls(centre=positions.mean(0).tolist(), whitening=whitening.tolist())

    def distance(self, place: np.ndarray) -> float:
        return float(np.linalg.norm(self.whitening @ (place - self.centre)))


class Territory(Section):
    regions: Annotated[list[Region], Field(min_length=1)]
    onset: Positive  # the distance from which a ratio for one author is held back
    limit: Positive  # and from which it is no verdict

    @classmethod
    def fit(cls, positions: np.ndarray, kinds: np.ndarray, cases: Sequence[np.ndarray]) -> Self:
        """Fit on held-out texts, and on the mean positions of true authors' cases."""
        groups = [positions[kinds == kind] for kind in np.unique(kinds)]
        large = [group for group in groups if len(group) >= LEAST_TEXTS]
        regions = list(map(Region.around, large or [positions]))
        distances = [min(region.distance(case) for region in regions) for case in cases]
        onset, limit = np.quantile(distances, INSIDE)
        return cls(regions=regions, onset=onset, limit=limit)

    def ceiling(self, place: np.ndarray) -> Ceiling:
        """`place` is the mean of the two sides' positions."""
        distance = min(region.distance(place) for region in self.regions)
        distances = self.onset, self.limit, FAR * self.limit
        highest = np.interp(distance, distances, (STRONGEST, DOUBTFUL, FAINT))
        return Ceiling(float(highest), UNTRIED_KIND)
