"""Where in a text the writer changes.

A boundary is a suspect where the paragraphs on each side are more like each other than like those
across it. That finds new subjects too, so the verifier then judges the two sides of each suspect.
"""

from bisect import bisect, insort
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.evidence.cohort import LEAST_TEXTS, Cohort
from avgraph.evidence.decision import decide
from avgraph.evidence.likelihood import probability
from avgraph.evidence.notices import Notice, Warned
from avgraph.evidence.quality import Side, word_length
from avgraph.lang.tokens import Tokens, equal_spans
from avgraph.models.verifier import Model
from avgraph.tasks.sides import other_language

MOST_PARAGRAPHS, NEAR = 20_000, 20  # the second on each side of a boundary
LEAST_SIDE, APART, WINDOW, LONGEST_SIDE = 90, 300, 700, 2500  # tokens
# Of log10 LRs: below the first is a new writer, and above the second an earlier one.
CHANGE, RETURN = -0.78, -0.2
CONTRAST_WEIGHT = 10  # what a boundary's contrast takes from its ratio
LEAST_CONTRAST = 0.02  # of any suspect but the first
SHARPNESS, SPREAD = 2.0, 0.01  # of probabilities: by ratio, and by contrast beside a suspect
TOO_SHORT = Notice(
    "too_short", f"Too short: a change needs a paragraph of {LEAST_SIDE} tokens on each side."
)
FORMAL = Notice(
    "formal_prose",
    "This is formal prose, whose conventions hide most changes of writer, so finding none says "
    "little. If you have texts known to be by the writer, the command verify can test a part.",
)


class Paragraph(NamedTuple):
    start: int
    end: int
    author: int  # from 1, in order of appearance


@dataclass(frozen=True)
class Segmentation(Warned):
    """A text's paragraphs, by writer.

    Attributes:
        paragraphs: Each with `start`, `end` and `author`.
        changes: For each boundary, 1 if the writer seems to change there, and else 0.
        probabilities: For each boundary, a rough chance of that.
        warnings: Reasons to doubt the answer. `codes` has a word for each.
        text: The text as read, into which `start` and `end` point.
    """

    paragraphs: list[Paragraph]
    changes: list[int]
    probabilities: list[float]
    warnings: list[Notice]
    text: str = field(repr=False)
    contrasts: list[float] = field(repr=False)


def segment_text(
    model: Model, text: str, tokens: Tokens, spans: Sequence[tuple[int, int]]
) -> Segmentation:
    if len(spans) > MOST_PARAGRAPHS:
        raise AvgraphError(f"The limit is {MOST_PARAGRAPHS:,} paragraphs. Use a part of the text.")
    count, warnings = max(len(spans) - 1, 0), []
    chances, contrasts, authors = np.zeros(count), np.zeros(count), [1] * len(spans)
    if len(tokens) < 2 * LEAST_SIDE or not count:
        warnings.append(TOO_SHORT)
    elif not model.language.recognises(tokens):
        warnings.append(other_language(model.language.name))
    else:
        bounds = np.append(
            np.searchsorted(tokens.starts, [start for start, _ in spans]), len(tokens)
        )
        reading = _Reading(model, tokens, bounds)
        contrasts = reading.contrasts()
        cuts, chances = reading.changes(contrasts)
        authors = np.repeat(reading.writers(cuts), np.diff(cuts)).tolist()
        alone = model.backend.alone
        is_formal = alone and alone.margins.is_formal({"word_length": word_length(tokens)})
        if len(cuts) == 2 and is_formal:
            warnings.append(FORMAL)
    paragraphs = [Paragraph(*span, author) for span, author in zip(spans, authors, strict=True)]
    changes = [int(a != b) for a, b in pairwise(authors)]
    return Segmentation(paragraphs, changes, chances.tolist(), warnings, text, contrasts.tolist())


class _Reading:
    """Boundary n lies before paragraph n, at token `bounds[n]`."""

    def __init__(self, model: Model, tokens: Tokens, bounds: np.ndarray) -> None:
        self.model, self.tokens, self.bounds = model, tokens, bounds
        self.features = model.encoder.features(tokens)
        self.cohort = None
        if model.backend.alone is None:  # so the text is its own reference
            spans = equal_spans(len(tokens), min(len(tokens) // (2 * LEAST_TEXTS), 400))
            pieces = [self._side(*span) for span in spans[:: len(spans) // 100 + 1]]
            self.cohort = Cohort(model.encoder.parts, pieces)

    def _side(self, start: int, end: int) -> Side:
        return self.model.front.side(self.tokens.part(start, end))

    def _score(self, first: Side, second: Side) -> float:
        """One text's parts are of one kind, so they need no margin for kinds."""
        measures = self.model.front.measure(first, second)
        if self.cohort is None:
            return decide(self.model.backend, measures).score
        measures |= self.cohort.measure(first, second, measures, range(len(self.cohort)))
        return float(self.model.backend.with_reference.calibration.regression(measures))

    def ratio(self, before: int, at: int, after: int) -> float:
        """Weigh the two sides of a boundary, each as far as another boundary."""
        start, middle, end = self.bounds[[before, at, after]]
        sides = (
            (max(start, middle - LONGEST_SIDE), middle),
            (middle, min(end, middle + LONGEST_SIDE)),
        )
        return self._score(*(self._side(*side) for side in sides))

    def contrasts(self) -> np.ndarray:
        encoder, bounds, count = self.model.encoder, self.bounds, len(self.bounds) - 1
        recent = np.zeros((2 * NEAR, encoder.width), np.float32)
        products = np.zeros((count, 2 * NEAR))  # [paragraph, how many before it]
        for n in track(range(count), "Reading paragraphs"):
            recent[n % len(recent)] = encoder.pooled(self.features.cut(bounds[n], bounds[n + 1]))
            order = (n - np.arange(len(recent))) % len(recent)
            products[n] = (recent @ recent[n % len(recent)])[order]
        sizes, found = np.diff(bounds), np.zeros(count - 1)
        for at in range(1, count):
            first = max(bisect(bounds, bounds[at] - WINDOW) - 1, at - NEAR, 0)
            near = np.arange(first, min(bisect(bounds, bounds[at] + WINDOW), at + NEAR, count))
            likeness = products[np.maximum.outer(near, near), abs(np.subtract.outer(near, near))]
            weights = np.sqrt(np.outer(sizes[near], sizes[near])) * (1 - np.eye(len(near)))
            across = np.not_equal.outer(near < at, near < at)
            if weights[across].any() and weights[~across].any():
                within, between = (
                    np.average(likeness[x], weights=weights[x]) for x in (~across, across)
                )
                share = sizes[near][near < at].sum() / sizes[near].sum()
                found[at - 1] = (within - between) * np.sqrt(share * (1 - share))
        return found

    def changes(self, contrasts: np.ndarray) -> tuple[list[int], np.ndarray]:
        """Return the boundaries between writers, with the text's ends, and each one's chance."""
        bounds, cuts = self.bounds, [0, len(self.bounds) - 1]
        taken = np.minimum(bounds, bounds[-1] - bounds) < LEAST_SIDE
        for at in (1 + np.argsort(-contrasts, kind="stable")).tolist():
            if not taken[at] and (len(cuts) == 2 or contrasts[at - 1] > LEAST_CONTRAST):
                taken |= abs(bounds - bounds[at]) < APART
                insort(cuts, at)
        # The least likely suspect goes, which gives its neighbours longer sides, and so on.
        between, ratios = cache(self.ratio), dict[int, float]()
        for _ in track(range(len(cuts) - 2), "Judging boundaries"):
            for n, at in enumerate(cuts[1:-1]):
                ratios[at] = between(*cuts[n : n + 3]) - CONTRAST_WEIGHT * contrasts[at - 1]
            if ratios[weakest := max(cuts[1:-1], key=ratios.__getitem__)] < CHANGE:
                break
            cuts.remove(weakest)
        chances = np.zeros(len(contrasts))
        for at, ratio in ratios.items():
            chance = float(probability(SHARPNESS * (CHANGE - ratio)))
            beside = np.exp((contrasts - contrasts[at - 1]).clip(max=0) / SPREAD)
            beside *= min(chance, 0.5) / 2 * (abs(bounds[1:-1] - bounds[at]) < APART)
            beside[at - 1] = chance
            chances = np.maximum(chances, beside)
        return cuts, chances

    def writers(self, cuts: list[int]) -> list[int]:
        """Give each part to the earlier writer whom it fits best, or else to a new one."""
        firsts: list[Side] = []
        found: list[int] = []
        for start, end in pairwise(self.bounds[cuts]):
            own = self._side(start, min(end, start + LONGEST_SIDE))
            fits = {n: self._score(first, own) for n, first in enumerate(firsts, start=1)}
            fits.pop(found[-1] if found else 0, None)
            if fits and max(fits.values()) > RETURN:
                found.append(max(fits, key=fits.__getitem__))
            else:
                firsts.append(own)
                found.append(len(firsts))
        return found
