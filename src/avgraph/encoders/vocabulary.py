"""The features that a model knows, and a text as the numbers of its features."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Self

import numpy as np

from avgraph.base.progress import track
from avgraph.encoders.numbering import FeatureNumbers
from avgraph.encoders.views import VIEWS, View, features_of
from avgraph.lang.addresses import without_addresses
from avgraph.lang.labels import NAME_LABELS
from avgraph.lang.tokens import Tokens

LEAST_TEXTS, LEAST_AUTHORS = 4, 3  # what fewer share is private, and says nothing about strangers


@dataclass(frozen=True)
class Occurrences:
    """The feature numbers of a run of tokens."""

    features: np.ndarray
    starts: np.ndarray  # [tokens + 1], where each token's features begin

    def __len__(self) -> int:
        return len(self.starts) - 1

    def cut(self, start: int, end: int) -> Self:
        starts = self.starts[start : end + 1]
        return type(self)(self.features[starts[0] : starts[-1]], starts - starts[0])

    def without(self, start: int, end: int) -> Self:
        before, after = self.cut(0, start), self.cut(end, len(self))
        starts = np.append(before.starts[:-1], after.starts + before.starts[-1])
        return type(self)(np.append(before.features, after.features), starts)


def widespread(
    texts: Sequence[Tokens],
    authors: Sequence[str | None],
    find: Callable[[Tokens], Iterable[str]],
    most: int,
) -> list[str]:
    """Return the features that the most texts have, of those that several authors share."""
    by_author = defaultdict(list)
    for author, tokens in zip(authors, texts, strict=True):
        by_author[author].append(tokens)
    holders: Counter[str] = Counter()
    users: Counter[str] = Counter()
    for own in by_author.values():
        found = [set().union(*map(find, without_addresses(tokens))) for tokens in own]
        for features in found:
            holders.update(features)
        users.update(set().union(*found))
    shared = (f for f, n in holders.items() if n >= LEAST_TEXTS and users[f] >= LEAST_AUTHORS)
    return sorted(shared, key=lambda feature: (-holders[feature], feature))[:most]


def common_words(tokens: Tokens) -> list[str]:
    return [w for w, tag in zip(tokens.words, tokens.tags, strict=True) if tag not in NAME_LABELS]


@dataclass(frozen=True)
class Vocabulary:
    """Each view's features are numbered in a row. Its first, "", stands for all unknown ones."""

    frequent: frozenset[str]
    features: dict[str, list[str]]
    views: Mapping[str, View] = field(default_factory=lambda: VIEWS)

    @classmethod
    def learn(
        cls,
        texts: Sequence[Tokens],
        authors: Sequence[str | None],
        views: Iterable[str],
        frequent_words: int,
        most: int,
    ) -> Self:
        frequent = frozenset(widespread(texts, authors, common_words, frequent_words))
        features = {}
        for view in track(views, "Choosing features"):
            find = partial(features_of, VIEWS[view], frequent=frequent)
            features[view] = ["", *widespread(texts, authors, find, most)]
        return cls(frequent, features)

    @cached_property
    def spans(self) -> dict[str, slice]:
        bounds = pairwise(accumulate(map(len, self.features.values()), initial=0))
        return {view: slice(*bound) for view, bound in zip(self.features, bounds, strict=True)}

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.features.values()))

    @cached_property
    def _numbers(self) -> dict[str, FeatureNumbers]:
        dtype = np.min_scalar_type(self.size)
        return {
            v: FeatureNumbers(names, self.spans[v].start, dtype)
            for v, names in self.features.items()
        }

    def find(self, tokens: Tokens) -> Occurrences:
        features = [np.zeros(0, np.uint8)]
        places = [np.zeros(0, np.uint8)]
        for view, numbers in self._numbers.items():
            for names, owners in self.views[view](tokens, self.frequent):
                found, each = numbers.of(names)
                features.append(found)
                places.append(np.asarray(owners, np.min_scalar_type(len(tokens))).repeat(each))
        owners = np.concatenate(places)
        starts = np.append(0, np.bincount(owners, minlength=len(tokens)).cumsum())
        return Occurrences(np.concatenate(features)[owners.argsort(kind="stable")], starts)

    def count(self, texts: Sequence[Occurrences]) -> np.ndarray:
        """Return [texts, features]."""
        counts = np.empty((len(texts), self.size), dtype=np.float32)
        for row, found in zip(counts, texts, strict=True):
            row[:] = np.bincount(found.features, minlength=self.size)
        return counts
