"""A text as every later stage sees it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count, pairwise
from typing import NamedTuple, Self

import numpy as np

from avgraph.lang.columns import Column


class Split(NamedTuple):
    """Words in their original case, each from `text[start:end]` of the original text."""

    words: list[str]
    starts: list[int]
    ends: list[int]


@dataclass(frozen=True)
class Tokens:
    """Word i is `text[starts[i]:ends[i]]`, and its class is `tags[i]`."""

    text: str
    words: list[str]  # in lower case
    tags: list[str]  # of LABELS
    starts: list[int]
    ends: list[int]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def cased(self) -> list[str]:
        """Return the words as `word`, `Word` or `WORD`, whichever is nearest to the text."""
        return list(self.cased_column)

    @cached_property
    def capitals(self) -> list[int]:
        """Return the places of the words that begin with a capital."""
        return list(compress(count(), map(str.isupper, map(self.text.__getitem__, self.starts))))

    @cached_property
    def word_column(self) -> Column:
        return Column.of(self.words)

    @cached_property
    def tag_column(self) -> Column:
        return Column.of(self.tags)

    @cached_property
    def cased_column(self) -> Column:
        capitalised = Column.of(list(map(self._recased, self.capitals)))
        numbers = self.word_column.numbers.copy()
        numbers[self.capitals] = capitalised.numbers + len(self.word_column.names)
        return Column(self.word_column.names + capitalised.names, numbers)

    def _recased(self, place: int) -> str:
        if self.text[self.starts[place] : self.ends[place]].isupper():
            return self.words[place].upper()
        return self.words[place].capitalize()

    def places(self, *tags: str) -> list[int]:
        return np.flatnonzero(self.tag_column.among(tags)).tolist()

    def pieces(self, most: int) -> list[Self]:
        return [self.part(*span) for span in equal_spans(len(self), most)]

    def part(self, start: int, end: int) -> Self:
        """Return the stretch from one token up to another, as a text of its own."""
        first = self.starts[start]
        starts, ends = ([at - first for at in ats[start:end]] for ats in (self.starts, self.ends))
        text = self.text[first : self.ends[end - 1]]
        return type(self)(text, self.words[start:end], self.tags[start:end], starts, ends)


def equal_spans(tokens: int, most: int) -> list[tuple[int, int]]:
    """Return the fewest equal stretches of at most `most` tokens."""
    bounds = np.linspace(0, tokens, -(-tokens // most) + 1).astype(int)
    return list(pairwise(bounds.tolist()))
