"""A string for each token, dictionary-encoded, so that work is done once for each distinct one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, repeat
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Column:
    names: list[str]
    numbers: np.ndarray  # [tokens], places in `names`

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        known = dict(zip(dict.fromkeys(strings), count()))
        return cls(list(known), np.fromiter(map(known.__getitem__, strings), np.intp, len(strings)))

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[str]:
        return map(self.names.__getitem__, self.numbers.tolist())

    def __getitem__(self, places: slice | np.ndarray) -> Self:
        return type(self)(self.names, self.numbers[places])

    def mapped(self, change: Callable[[str], str]) -> Self:
        return type(self)(list(map(change, self.names)), self.numbers)

    def holds(self, test: Callable[[str], object]) -> np.ndarray:
        """Tell, for each token, whether its string passes a test."""
        return np.fromiter(map(test, self.names), bool, len(self.names))[self.numbers]

    def among(self, names: Iterable[str]) -> np.ndarray:
        return self.holds(frozenset(names).__contains__)

    def looked_up(self, table: dict[str, int], default: int) -> np.ndarray:
        """Return each token's entry in a table."""
        entries = map(table.get, self.names, repeat(default))
        return np.fromiter(entries, np.int64, len(self.names))[self.numbers]

    def where(self, chosen: np.ndarray, otherwise: Self) -> Self:
        """Keep the chosen tokens' strings, and take the rest from another column."""
        numbers = np.where(chosen, self.numbers, otherwise.numbers + len(self.names))
        return type(self)(self.names + otherwise.names, numbers).pruned()

    def pruned(self) -> Self:
        """Drop the names that no token has."""
        used = np.bincount(self.numbers, minlength=len(self.names)) > 0
        names = list(compress(self.names, used.tolist()))
        return type(self)(names, (used.cumsum() - 1)[self.numbers])
