"""The features that a model knows, and a text as the numbers of its features."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

import numpy as np

from avgraph.progress import track
from avgraph.settings import VerifierSettings
from avgraph.tokens.tagging import Writing
from avgraph.verifier.views import VIEWS

LEAST_TEXTS, LEAST_AUTHORS = 4, 3  # what fewer share is private, and says nothing about strangers


@dataclass(frozen=True)
class Passage:
    """A stretch of a text, as the feature numbers of all its tokens."""

    features: np.ndarray
    starts: np.ndarray  # [tokens + 1], where each token's features begin

    def __len__(self) -> int:
        return len(self.starts) - 1

    def cut(self, start: int, end: int) -> "Passage":
        starts = self.starts[start : end + 1]
        return Passage(self.features[starts[0] : starts[-1]], starts - starts[0])

    def without(self, start: int, end: int) -> "Passage":
        before, after = self.cut(0, start), self.cut(end, len(self))
        starts = np.append(before.starts[:-1], after.starts + before.starts[-1])
        return Passage(np.append(before.features, after.features), starts)

    def pieces(self, most: int) -> list["Passage"]:
        """Cut into the fewest equal pieces of at most `most` tokens."""
        bounds = np.linspace(0, len(self), -(-len(self) // most) + 1).astype(int)
        return [self.cut(start, end) for start, end in pairwise(bounds)]


@dataclass(frozen=True)
class Vocabulary:
    """Each view's features are numbered in a row. Its first, "", stands for all unknown ones."""

    frequent: list[str]
    features: dict[str, list[str]]

    @classmethod
    def learn(
        cls, writings: Sequence[Writing], authors: Sequence[str], settings: VerifierSettings
    ) -> Self:
        def widespread(found: Iterable[Iterable[str]], most: int) -> list[str]:
            texts: Counter[str] = Counter()
            by_author: dict[str, set[str]] = defaultdict(set)
            for author, features in zip(authors, map(set, found), strict=True):
                texts.update(features)
                by_author[author] |= features
            users = Counter(feature for features in by_author.values() for feature in features)
            shared = (f for f, n in texts.items() if n >= LEAST_TEXTS and users[f] >= LEAST_AUTHORS)
            return sorted(shared, key=lambda feature: (-texts[feature], feature))[:most]

        frequent = widespread((w.tokens.words for w in writings), settings.frequent_words)
        kept = frozenset(frequent)
        features: dict[str, list[str]] = {}
        for view in track(settings.views, "Choosing features"):
            found = ((feature for feature, _ in VIEWS[view](w, kept)) for w in writings)
            features[view] = ["", *widespread(found, settings.features)]
        return cls(frequent, features)

    @cached_property
    def spans(self) -> dict[str, slice]:
        bounds = pairwise(accumulate(map(len, self.features.values()), initial=0))
        return {view: slice(*bound) for view, bound in zip(self.features, bounds, strict=True)}

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.features.values()))

    @cached_property
    def _numbers(self) -> dict[str, dict[str, int]]:
        return {
            view: {name: number for number, name in enumerate(names, self.spans[view].start)}
            for view, names in self.features.items()
        }

    def encode(self, writing: Writing) -> Passage:
        features, places, frequent = array("i"), array("i"), frozenset(self.frequent)
        for view, numbers in self._numbers.items():
            unknown = numbers[""]
            for feature, place in VIEWS[view](writing, frequent):
                features.append(numbers.get(feature, unknown))
                places.append(place)
        owners = np.frombuffer(places, np.intc)
        starts = np.append(0, np.bincount(owners, minlength=len(writing)).cumsum())
        return Passage(np.frombuffer(features, np.intc)[owners.argsort(kind="stable")], starts)

    def count(self, passages: Sequence[Passage]) -> np.ndarray:
        """Return [passages, features]."""
        counts = np.empty((len(passages), self.size), dtype=np.float32)
        for row, passage in zip(counts, passages, strict=True):
            row[:] = np.bincount(passage.features, minlength=self.size)
        return counts
