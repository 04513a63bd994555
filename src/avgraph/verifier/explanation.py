"""Why a case got its score: take one thing away, and ask the same model again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from avgraph.progress import track
from avgraph.tokens.tagging import Writing
from avgraph.verifier.judge import Judge
from avgraph.verifier.space import Style
from avgraph.verifier.views import SENTENCE_ENDS
from avgraph.verifier.vocabulary import Passage

MOST_PASSAGES, SHORTEST_PASSAGE = 150, 8  # on each side; in tokens
HABIT_VIEWS = ("graph", "phrases", "punctuation")
HABITS_TRIED = 80


@dataclass(frozen=True)
class Stretch:
    """Tokens `start` to `end` of one text, and how far the log10 LR falls without them."""

    text: int
    start: int
    end: int
    weight: float


@dataclass(frozen=True)
class Habit:
    """A feature, and how far the log10 LR falls if both sides are taken to use it as most do."""

    view: str
    name: str
    weight: float
    usual_rate: float  # per token, in the training texts
    rates: tuple[float, float]  # of the known texts, and of the questioned one
    examples: tuple[tuple[int, int] | None, tuple[int, int] | None]  # (text, token) on each side

    @property
    def shared(self) -> bool:
        """Tell whether both sides use it more than is usual, or both less."""
        return (self.rates[0] > self.usual_rate) == (self.rates[1] > self.usual_rate)


class _Side:
    def __init__(self, judge: Judge, writings: Sequence[Writing]) -> None:
        self.space, self.writings = judge.space, writings
        self.passages = [self.space.vocabulary.encode(writing) for writing in writings]
        self.tokens = sum(map(len, writings))
        self.sum = self.space.weighted_sum(self.space.pieces(self.passages))
        self.style = self.space.style_at(self.sum / self.tokens, self.tokens)
        self.counts = self.space.vocabulary.count(self.passages).sum(0)

    def stretches(self) -> list[tuple[int, int, int]]:
        """Cut at sentence ends. Long texts get longer stretches, which bounds their number."""
        least = max(SHORTEST_PASSAGE, math.ceil(self.tokens / MOST_PASSAGES))
        found = []
        for number, writing in enumerate(self.writings):
            words, bounds = writing.tokens.words, [0]
            for place in range(1, len(words) - least // 2):
                ended = words[place - 1] in SENTENCE_ENDS and words[place] != "''"
                ended = ended or (words[place - 1] == "''" and words[place - 2] in SENTENCE_ENDS)
                if place - bounds[-1] >= (least if ended else least + 60):
                    bounds.append(place)
            found += [(number, *span) for span in pairwise([*bounds, len(words)])]
        return found

    def without(self, text: int, start: int, end: int) -> Style:
        """Return the style without a stretch. Only the pieces that it touches are read again."""
        before: list[Passage] = []
        after: list[Passage] = []
        for piece in self.space.pieces([self.passages[text]]):
            if start < len(piece) and end > 0:
                before.append(piece)
                after.append(piece.without(max(start, 0), min(end, len(piece))))
            start, end = start - len(piece), end - len(piece)
        tokens = self.tokens - (end - start)
        total = self.sum - self.space.weighted_sum(before) + self.space.weighted_sum(after)
        return self.space.style_at(total / max(tokens, 1), tokens)

    def ordinary_in(self, features: np.ndarray) -> list[Style]:
        """Return, for each feature, the style if that one feature were at its training mean."""
        sums = np.zeros((len(features), len(self.sum)), dtype=np.float32)
        for piece in track(self.space.pieces(self.passages), "Weighing habits"):
            surprises = self.space.surprises([piece]).repeat(len(features), axis=0)
            surprises[np.arange(len(features)), features] = self.space.centre[features]
            sums += len(piece) * self.space.place(self.space.standardise(surprises))
        return [self.space.style_at(total / self.tokens, self.tokens) for total in sums]

    def first_use(self, feature: int) -> tuple[int, int] | None:
        for number, passage in enumerate(self.passages):
            for place in np.flatnonzero(passage.features == feature)[:1]:
                return number, int(np.searchsorted(passage.starts, place, side="right")) - 1
        return None


@dataclass(frozen=True)
class Explanation:
    known: list[Stretch]
    questioned: list[Stretch]
    habits: list[Habit]  # the weightiest first


def explain(judge: Judge, known: Sequence[Writing], questioned: Writing) -> Explanation:
    a, b = _Side(judge, known), _Side(judge, [questioned])
    ratio = judge.weigh(a.style, b.style)

    def stretches(side: _Side, other: _Side) -> list[Stretch]:
        return [
            Stretch(*span, ratio - judge.weigh(side.without(*span), other.style))
            for span in track(side.stretches(), "Weighing passages")
        ]

    vocabulary = judge.space.vocabulary
    names = [(view, name) for view, names in vocabulary.features.items() for name in names]
    grammatical = np.array([view in HABIT_VIEWS for view, _ in names]) & (judge.space.scale > 0)
    promise = np.abs(a.style.vector * b.style.vector) * (a.counts + b.counts >= 2) * grammatical
    tried = np.argsort(-promise, kind="stable")[: min(HABITS_TRIED, np.count_nonzero(promise))]
    habits = [
        Habit(
            view=names[feature][0],
            name=names[feature][1],
            weight=ratio - judge.weigh(*styles),
            usual_rate=float(judge.space.rates[feature]),
            rates=(a.counts[feature] / a.tokens, b.counts[feature] / b.tokens),
            examples=(a.first_use(feature), b.first_use(feature)),
        )
        for feature, *styles in zip(tried, a.ordinary_in(tried), b.ordinary_in(tried), strict=True)
    ]
    habits.sort(key=lambda habit: -abs(habit.weight))
    return Explanation(stretches(a, b), stretches(b, a), habits)
