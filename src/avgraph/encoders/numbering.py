"""The numbers of one view's features, looked up a whole text at a time."""

from collections.abc import Iterable
from functools import cached_property
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from avgraph.encoders.views import Joined, Spellings, character_runs
from avgraph.lang.columns import Column

MOST_SPELLINGS = 100_000  # that are remembered


class _Keys(NamedTuple):
    """Each feature as an integer, whose digits are its parts."""

    digits: dict[str, int]  # from 1; the highest digit stands for any other part
    base: int
    keys: np.ndarray  # sorted
    numbers: np.ndarray  # of the feature with each key


class FeatureNumbers:
    def __init__(self, names: list[str], first: int, dtype: np.dtype) -> None:
        self._names = names
        self._first = first  # which any unknown feature gets
        self._dtype = dtype
        self._spelt: dict[str, bytes] = {}

    def of(self, features: Iterable[str]) -> tuple[np.ndarray, np.ndarray | int]:
        """Return a batch's numbers, and how many of them each of its tokens has."""
        if isinstance(features, Spellings):
            return self._of_spellings(features.words)
        if isinstance(features, Joined):
            return self._of_joined(features.parts), 1
        return self._of_names(features), 1

    @cached_property
    def _known(self) -> dict[str, int]:
        return dict(zip(self._names, count(self._first)))

    def _of_names(self, names: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self._known.get, names, repeat(self._first)), self._dtype)

    def _of_spellings(self, words: Column) -> tuple[np.ndarray, np.ndarray]:
        if len(self._spelt) > MOST_SPELLINGS:
            self._spelt = {}
        spelt = self._spelt
        for word in set(words.names).difference(spelt):
            spelt[word] = self._of_names(character_runs(word)).tobytes()
        packed = list(map(spelt.__getitem__, words.names))
        sizes = np.fromiter(map(len, packed), int) // self._dtype.itemsize
        joined = b"".join(map(packed.__getitem__, words.numbers.tolist()))
        return np.frombuffer(joined, self._dtype), sizes[words.numbers]

    @cached_property
    def _keys(self) -> _Keys:
        parts = Column.of(" ".join(self._names).split(" "))
        base = len(parts.names) + 2
        sizes = np.fromiter(map(str.count, self._names, repeat(" ")), np.int64) + 1
        starts = sizes.cumsum() - sizes
        powers = np.arange(len(parts)) - starts.repeat(sizes)
        keys = np.add.reduceat((parts.numbers + 1) * base**powers, starts)
        order = keys.argsort()
        digits = dict(zip(parts.names, count(1)))
        return _Keys(digits, base, keys[order], (order + self._first).astype(self._dtype))

    def _of_joined(self, parts: tuple[Column | str, ...]) -> np.ndarray:
        if len(parts) == 1 and isinstance(parts[0], Column):
            return self._of_names(parts[0].names)[parts[0].numbers]
        digits, base, keys, numbers = self._keys
        wanted = np.zeros(1, np.int64)
        for part in reversed(parts):
            if isinstance(part, str):
                wanted = wanted * base + digits.get(part, base - 1)
            else:
                wanted = wanted * base + part.looked_up(digits, base - 1)
        places = keys[:-1].searchsorted(wanted)
        return np.where(keys[places] == wanted, numbers[places], self._first)
