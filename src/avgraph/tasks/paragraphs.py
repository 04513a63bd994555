"""A text as a sequence of paragraphs, measured for the model of its writers."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from avgraph.base.progress import track
from avgraph.encoders.joint import PIECES_AT_ONCE
from avgraph.evidence.boundaries import Columns, boundary_measures
from avgraph.evidence.cohort import LEAST_TEXTS, Cohort
from avgraph.evidence.manners import manner_measures
from avgraph.evidence.quality import Measures, Side
from avgraph.lang.tokens import Tokens, equal_spans
from avgraph.models.verifier import Model

BLOCK, MARGIN = 256, 64  # paragraphs: a book is read in blocks, each with some of its neighbours'
COHORT_TEXTS, COHORT_TOKENS = 100, 400

Span = tuple[int, int]
Rating = Callable[[np.ndarray, Sequence[Tokens]], np.ndarray]  # of paragraphs, by their vectors


def token_bounds(tokens: Tokens, spans: Sequence[Span]) -> np.ndarray:
    """Return each paragraph's first token, and then the number of tokens."""
    return np.append(np.searchsorted(tokens.starts, [start for start, _ in spans]), len(tokens))


class Paragraphs:
    """Two or more, none of them empty. Paragraph n has the tokens from `bounds[n]`.

    Attributes:
        measures: A row for each boundary.
        ratings: A row for each paragraph, if there is a `rate`. Its vector is too large to keep.
    """

    def __init__(
        self, model: Model, tokens: Tokens, bounds: np.ndarray, rate: Rating | None = None
    ) -> None:
        self.model, self.tokens, self.bounds = model, tokens, bounds
        self.sizes = np.diff(bounds)
        self.side = lru_cache(maxsize=64)(self._side)
        self.vector = lru_cache(maxsize=64)(self._vector)
        blocks, ratings = [], []
        for start, end in track(equal_spans(len(self), BLOCK), "Reading paragraphs"):
            first, beyond = max(start - MARGIN, 0), min(end + MARGIN, len(self))
            texts = [self.part(n, n + 1) for n in range(first, beyond)]
            style = self._vectors(bounds[first : beyond + 1].tolist())
            subject = model.encoder.subjects.vectors([text.words for text in texts])
            measures = boundary_measures(
                style @ style.T, subject @ subject.T, self.sizes[first:beyond]
            )
            measures |= manner_measures(texts)
            own = slice(start - first, end - first)
            blocks.append({name: column[own] for name, column in measures.items()})
            if rate:
                ratings.append(rate(style[own], texts[own]))
        self.measures: Columns = {n: np.concatenate([b[n] for b in blocks]) for n in blocks[0]}
        self.ratings = np.vstack(ratings) if ratings else np.zeros((len(self), 0))

    def __len__(self) -> int:
        return len(self.sizes)

    def part(self, first: int, beyond: int) -> Tokens:
        return self.tokens.part(self.bounds[first], self.bounds[beyond])

    def forget(self) -> None:
        """Free the memory that its passages' vectors hold."""
        self.side.cache_clear()
        self.vector.cache_clear()

    def _vectors(self, bounds: Sequence[int]) -> np.ndarray:
        """The graph network is left out. In a paragraph, it adds more noise than evidence."""
        counts = self.model.encoder.counts
        found = counts.vocabulary.find(self.tokens.part(bounds[0], bounds[-1]))
        own = [found.cut(start - bounds[0], end - bounds[0]) for start, end in pairwise(bounds)]
        vectors = np.empty((len(own), counts.vocabulary.size), np.float32)
        for start, end in equal_spans(len(own), PIECES_AT_ONCE):
            vectors[start:end] = counts.vectors(own[start:end])
        return vectors

    def _vector(self, start: int, end: int) -> np.ndarray:
        return self._vectors((start, end))[0]

    def _side(self, start: int, end: int) -> Side:
        return self.model.front.side(self.tokens.part(start, end))

    def compare(self, first: Side, second: Side) -> Measures:
        """`verifier` is the log10 LR. One text's parts are of one kind, and need no margin."""
        measures = self.model.front.measure(first, second)
        calibration = self.model.backend.alone
        if calibration is None:
            calibration = self.model.backend.with_reference.calibration
            measures |= self._cohort.measure(first, second, measures, range(len(self._cohort)))
        return measures | {"verifier": float(calibration.regression(measures))}

    @cached_property
    def _cohort(self) -> Cohort:
        """For a model that scores only with a reference, the text is its own."""
        count = len(self.tokens)
        spans = equal_spans(count, max(min(count // (2 * LEAST_TEXTS), COHORT_TOKENS), 1))
        pieces = [self._side(*span) for span in spans[:: len(spans) // COHORT_TEXTS + 1]]
        return Cohort(self.model.encoder.parts, pieces)
