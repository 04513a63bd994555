"""Why a case got its score: take one thing away, and ask the same model again."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from avgraph.base.progress import track
from avgraph.evidence.style import Style
from avgraph.lang.labels import SENTENCE_ENDS
from avgraph.lang.tokens import Tokens
from avgraph.tasks.verify import Judge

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
    def __init__(self, judge: Judge, annotated: Sequence[Tokens]) -> None:
        self.encoder, self.scale, self.annotated = judge.model.encoder, judge.scale, annotated
        found = list(map(self.encoder.features, annotated))
        registers = map(judge.model.language.register, annotated)
        both = zip(found, registers, strict=True)
        self.style = Style.together([Style.of(self.encoder, *each) for each in both])
        self.profile, self.tokens = self.scale.profile(self.style), self.style.tokens
        self.pieces = list(map(self.encoder.pieces, found))
        self.occurrences = [features.occurrences for features in found]
        self.counts = self.encoder.counts.vocabulary.count(self.occurrences).sum(0)

    def stretches(self) -> list[tuple[int, int, int]]:
        """Cut at sentence ends. Long texts get longer stretches, which bounds their number."""
        least = max(SHORTEST_PASSAGE, math.ceil(self.tokens / MOST_PASSAGES))
        found = []
        for number, tokens in enumerate(self.annotated):
            words, bounds = tokens.words, [0]
            for place in range(1, len(words) - least // 2):
                ended = words[place - 1] in SENTENCE_ENDS and words[place] != "''"
                ended = ended or (words[place - 1] == "''" and words[place - 2] in SENTENCE_ENDS)
                if place - bounds[-1] >= (least if ended else least + 60):
                    bounds.append(place)
            found += [(number, *span) for span in pairwise([*bounds, len(words)])]
        return found

    def without(self, text: int, start: int, end: int) -> Any:
        """Return the profile without a stretch. Only the pieces that it touches are read again."""
        before, after = [], []
        for piece in self.pieces[text]:
            if start < len(piece) and end > 0:
                before.append(piece)
                after.append(piece.without(max(start, 0), min(end, len(piece))))
            start, end = start - len(piece), end - len(piece)
        vectors, lengths = self.style.vectors.copy(), self.style.lengths.copy()
        change = self.encoder.weighted_sum(after) - self.encoder.weighted_sum(before)
        total, lengths[text] = (
            lengths[text] * vectors[text] + change,
            max(lengths[text] - end + start, 1),
        )
        vectors[text] = total / lengths[text]
        return self.scale.profile(self.style._replace(vectors=vectors, lengths=lengths))

    def ordinary_in(self, features: np.ndarray) -> list[Any]:
        """Return, for each feature, the profile if that one count were at its training mean."""
        linear = self.encoder.counts
        sums = np.zeros((len(features), *self.style.vectors.shape), dtype=np.float32)
        pieces = [(text, piece) for text, own in enumerate(self.pieces) for piece in own]
        for text, piece in track(pieces, "Weighing habits"):
            surprises = linear.surprises([piece.occurrences]).repeat(len(features), axis=0)
            surprises[np.arange(len(features)), features] = linear.centre[features]
            vectors = self.encoder.join(linear.place(linear.standardise(surprises)), piece)
            sums[:, text] += len(piece) / self.style.lengths[text] * vectors
        return [self.scale.profile(self.style._replace(vectors=vectors)) for vectors in sums]

    def first_use(self, feature: int) -> tuple[int, int] | None:
        for number, found in enumerate(self.occurrences):
            for place in np.flatnonzero(found.features == feature)[:1]:
                return number, int(np.searchsorted(found.starts, place, side="right")) - 1
        return None


@dataclass(frozen=True)
class Explanation:
    known: list[Stretch]
    questioned: list[Stretch]
    habits: list[Habit]  # the weightiest first


def explain(judge: Judge, known: Sequence[Tokens], questioned: Tokens) -> Explanation:
    a, b = _Side(judge, known), _Side(judge, [questioned])
    ratio = judge.scale.weigh(a.profile, b.profile)

    def stretches(side: _Side, weigh: Callable[[Any], float]) -> list[Stretch]:
        return [
            Stretch(*span, ratio - weigh(side.without(*span)))
            for span in track(side.stretches(), "Weighing passages")
        ]

    linear = judge.model.encoder.counts
    names = [(view, name) for view, names in linear.vocabulary.features.items() for name in names]
    grammatical = np.array([view in HABIT_VIEWS for view, _ in names]) & (linear.scale > 0)
    products = a.style.vectors.mean(0) * b.style.vectors.mean(0)
    promise = products[: len(names)] * (a.counts + b.counts >= 2) * grammatical
    order = np.argsort(promise, kind="stable")
    most_each_way = HABITS_TRIED // 2
    tried = np.append(
        order[promise[order] < 0][:most_each_way], order[promise[order] > 0][-most_each_way:]
    )
    habits = [
        Habit(
            view=names[feature][0],
            name=names[feature][1],
            weight=ratio - judge.scale.weigh(*profiles),
            usual_rate=float(linear.rates[feature]),
            rates=(a.counts[feature] / a.tokens, b.counts[feature] / b.tokens),
            examples=(a.first_use(feature), b.first_use(feature)),
        )
        for feature, *profiles in zip(
            tried, a.ordinary_in(tried), b.ordinary_in(tried), strict=True
        )
    ]
    habits.sort(key=lambda habit: -abs(habit.weight))
    return Explanation(
        stretches(a, lambda profile: judge.scale.weigh(profile, b.profile)),
        stretches(b, lambda profile: judge.scale.weigh(a.profile, profile)),
        habits,
    )
