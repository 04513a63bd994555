"""Score normalisation against other people's texts of the case's kind: the cohort.

A likeness is measured from the cohort's centre, and divided by the spread of each side's likeness
to the cohort's texts (s-norm; Kenny, 2010). It is all done on products, so that a case can leave
some of the texts out at little cost.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from avgraph.evidence.quality import Measures, Side

LEAST_TEXTS, MOST_TEXTS = 10, 400
# The parts of a vector that carry the most of the subject
WORDING = ("words", "characters", "running_characters")


class _Centred:
    """Some of the cohort's texts, in some of the vectors' columns."""

    def __init__(self, gram: np.ndarray) -> None:
        count = len(gram)
        self.means, self.mean = gram.mean(1), gram.mean()
        self.gram = gram - self.means - self.means[:, None] + self.mean
        # The centre's own error makes any two texts look alike by this much.
        self.bias = self.gram.trace() / count / (count - 1)

    def products(self, raw: np.ndarray) -> np.ndarray:
        return raw - raw.mean() - self.means + self.mean

    def likeness(self, raw: float, a: np.ndarray, b: np.ndarray) -> float:
        """`a` and `b` are the two sides' products with the texts."""
        return raw - a.mean() - b.mean() + self.mean - self.bias

    def spread(self, a: np.ndarray, b: np.ndarray) -> float:
        return float(np.sqrt(self.products(a).std(ddof=1) * self.products(b).std(ddof=1))) + 1e-9

    def subjects(self) -> np.ndarray:
        """Return the map from products to the directions in which the texts differ most."""
        values, axes = np.linalg.eigh(self.gram)
        usual = max(float(np.median(values)), 1e-9)
        kept = values > usual
        # If a few directions hold most of the variation, they are the writers', and must stay.
        evenness = min(usual / (values.mean() + 1e-9), 1)
        shares = evenness * (1 - 1 / (2 * values[kept] / usual - 1))
        return axes[:, kept] * np.sqrt(shares / values[kept])


class _Subset:
    def __init__(self, grams: np.ndarray, genres: np.ndarray) -> None:
        self.whole, self.wording = map(_Centred, grams)
        self.subjects = self.whole.subjects()
        count = len(genres)
        to_the_others = (count * self.whole.means - grams[0].diagonal()) / (count - 1)
        self.usual, self.usual_spread = to_the_others.mean(), to_the_others.std(ddof=1) + 1e-9
        self.genre, self.genre_variance = genres.mean(0), genres.var(0, ddof=1).sum() + 1e-9


class Cohort:
    def __init__(self, parts: dict[str, slice], texts: Sequence[Side]) -> None:
        self.parts = parts
        self._vectors = np.stack([text.vector for text in texts])
        self._genres = np.stack([text.genre for text in texts])
        self._grams = self._products(self._vectors.T)
        self._subset = lru_cache(maxsize=8)(self._new_subset)

    def __len__(self) -> int:
        return len(self._vectors)

    def _products(self, vector: np.ndarray) -> np.ndarray:
        """Return [2, texts]: with each of the cohort's texts, in all and in wording alone."""
        parts = {name: self._vectors[:, s] @ vector[s] for name, s in self.parts.items()}
        whole = sum(parts.values())
        wording = sum((parts[name] for name in WORDING if name in parts), 0 * whole)
        return np.array([whole, wording], float)

    def _new_subset(self, rows: tuple[int, ...]) -> _Subset:
        return _Subset(self._grams[np.ix_((0, 1), rows, rows)], self._genres[list(rows)])

    def measure(
        self, known: Side, questioned: Side, case: Measures, rows: Sequence[int]
    ) -> Measures:
        """Measure a case beside some rows of the cohort."""
        subset = self._subset(tuple(rows))
        whole = subset.whole
        a, a_wording = self._products(known.vector)[:, rows]
        b, b_wording = self._products(questioned.vector)[:, rows]
        spread = whole.spread(a, b)
        likeness = whole.likeness(case["likeness"], a, b)
        subject = (whole.products(a) @ subset.subjects) @ (whole.products(b) @ subset.subjects)
        wording = sum(case.get(f"{name}_likeness", 0) for name in WORDING)
        wording = subset.wording.likeness(wording, a_wording, b_wording)
        cohesion = whole.likeness(case["cohesion"], a, a) / whole.spread(a, a)
        distances = [(subset.usual - side.mean()) / subset.usual_spread for side in (a, b)]
        drift = (known.genre - subset.genre) @ (questioned.genre - subset.genre)
        measures = {
            "snorm": np.arcsinh((likeness - subject) / spread / 2),
            "subject_snorm": np.arcsinh(subject / spread / 2),
            "wording_snorm": np.arcsinh(wording / subset.wording.spread(a_wording, b_wording) / 2),
            "cohesion_snorm": case["several"] * np.arcsinh(cohesion / 2),
            "centred_likeness": likeness,
            "spread": np.log(spread),
            "nearest": max(
                whole.products(side).max() / whole.spread(side, side) for side in (a, b)
            ),
            "distance": np.arcsinh(np.mean(distances)),
            "distance_gap": np.arcsinh(abs(distances[0] - distances[1])),
            "drift": np.arcsinh(drift / subset.genre_variance - 1 / len(rows)),
            "cohort_error": len(rows) ** -0.5,
        }
        return {name: float(value) for name, value in measures.items()}


def among_themselves(products: np.ndarray) -> np.ndarray:
    """Return the s-norm of each pair of some texts, which are their own cohort.

    Many of them may be by a text's own writer, so the usual likeness is a median.
    """
    count = len(products)
    apart = ~np.eye(count, dtype=bool)
    usual = np.median(products[apart].reshape(count, -1), axis=1)
    centred = (products - usual - usual[:, None] + np.median(usual)) * apart
    spreads = centred[apart].reshape(count, -1).std(1)
    spreads = (spreads + np.median(spreads)) / 2 + 1e-6
    scaled = centred / np.sqrt(np.outer(spreads, spreads))
    return (scaled + scaled.T) / 2
