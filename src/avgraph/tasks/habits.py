"""The habits of grammar in which two sides are most alike, and most unlike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from avgraph.lang.labels import NAME_LABELS
from avgraph.lang.tokens import Tokens
from avgraph.models.verifier import Model
from avgraph.tasks.habit_names import HabitNames

CONTEXT = 4  # tokens on either side of an example
SURPRISE = 1.5  # standard deviations, below which a count says nothing


class Habit(NamedTuple):
    name: str
    rates: tuple[float, float, float]  # per 1,000 tokens: on each side, and in the training texts
    examples: tuple[str, str]  # empty where a side never does it


class Habits(NamedTuple):
    alike: list[Habit]  # both sides do it more than is usual, or both less
    unlike: list[Habit]  # one does it more, and the other less


class _Side:
    def __init__(self, model: Model, texts: Sequence[Tokens]) -> None:
        encoder = model.encoder
        features = list(map(encoder.features, texts))
        self.texts, self.tokens = texts, sum(map(len, texts))
        self.found = [each.occurrences for each in features]
        self.counts = encoder.counts.vocabulary.count(self.found).sum(0)
        self.vector = np.mean(list(map(encoder.pooled, features)), axis=0)[: len(self.counts)]
        self.surprise = 2 * (np.sqrt(self.counts) - np.sqrt(encoder.counts.rates * self.tokens))

    def example(self, feature: int) -> str:
        """Return a use of the feature, with no name in it if there is such a one."""
        uses = []
        for tokens, found in zip(self.texts, self.found, strict=True):
            at = np.flatnonzero(found.features == feature)[:10]
            for place in np.searchsorted(found.starts, at, side="right") - 1:
                uses.append(tokens.part(max(place - CONTEXT, 0), min(place + CONTEXT, len(tokens))))
        best = min(uses, key=lambda use: len(use.places(*NAME_LABELS)), default=None)
        return " ".join(best.text.split())[:120] if best else ""


def habits(model: Model, first: Sequence[Tokens], second: Sequence[Tokens], most: int) -> Habits:
    """Habits come in the order of what they add to, or take from, the two sides' likeness."""
    a, b, linear = _Side(model, first), _Side(model, second), model.encoder.counts
    features = [(view, f) for view, names in linear.vocabulary.features.items() for f in names]
    names, products = HabitNames(model), a.vector * b.vector
    gap = 2 * np.abs(np.sqrt(a.counts / a.tokens) - np.sqrt(b.counts / b.tokens))
    both_more = (np.minimum(a.surprise, b.surprise) > SURPRISE) & (
        np.minimum(a.counts, b.counts) > 1
    )
    both_less = np.maximum(a.surprise, b.surprise) < -SURPRISE - 1
    apart = (a.surprise * b.surprise < 0) & (np.maximum(a.counts, b.counts) > 2)
    apart &= gap > SURPRISE * np.sqrt(1 / a.tokens + 1 / b.tokens)

    def weightiest(weights: np.ndarray) -> list[Habit]:
        found: dict[str, Habit] = {}
        for feature in np.argsort(-weights, kind="stable")[: np.count_nonzero(weights > 0)]:
            if len(found) < most and (name := names.of(*features[feature])):
                own = a.counts[feature] / a.tokens, b.counts[feature] / b.tokens
                rates = 1000 * own[0], 1000 * own[1], 1000 * linear.rates[feature]
                found.setdefault(name, Habit(name, rates, (a.example(feature), b.example(feature))))
        return list(found.values())

    used = linear.scale > 0
    return Habits(
        weightiest(products * used * (both_more | both_less)), weightiest(-products * used * apart)
    )
