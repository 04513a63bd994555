"""Views of a text: the one source of features for verification and attribution.

In a feature, parts are joined by spaces, and a word that could carry the topic is its class.
Saved models name these views, so a change to what one finds needs a new name.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from operator import itemgetter

import numpy as np

from avgraph.lang.columns import Column
from avgraph.lang.graphs import node_column
from avgraph.lang.labels import NAME_LABELS, PUNCTUATION, SENTENCE_ENDS
from avgraph.lang.tokens import Tokens

_LENGTH_CLASSES = list(map(str, range(64)))
_SHAPES = ["lower", "capital", "upper"]


class Joined:
    """Features with a part from each column. A vocabulary finds them without joining any."""

    def __init__(self, *parts: Column | str) -> None:
        self.parts = parts  # a string is a part of every feature

    def __iter__(self) -> Iterator[str]:
        columns = (repeat(part) if isinstance(part, str) else part for part in self.parts)
        return map(" ".join, zip(*columns, strict=False))


@dataclass(frozen=True)
class Spellings:
    """The runs of characters in each of some words. A vocabulary looks each word up only once."""

    words: Column

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(character_runs, self.words))


@lru_cache(maxsize=30_000)
def character_runs(word: str) -> tuple[str, ...]:
    word = f" {word} "
    return tuple([word[at : at + n] for n in (2, 3, 4) for at in range(len(word) - n + 1)])


# Batches of features, each with the token that each feature, or each spelling, belongs to.
Found = Iterator[tuple[Iterable[str], Sequence[int] | np.ndarray]]
View = Callable[[Tokens, Collection[str]], Found]  # also takes the most widespread words


def _masked(tokens: Tokens, frequent: Collection[str], forms: Column) -> Column:
    """Keep the forms of marks and frequent words, and give other words' classes."""
    kept = tokens.word_column.holds(frequent.__contains__) | _is_mark(tokens)
    return forms.where(kept, tokens.tag_column)


def _is_mark(tokens: Tokens) -> np.ndarray:
    return tokens.tag_column.among([PUNCTUATION])


def runs(parts: Sequence[str], sizes: Iterable[int], glue: str = " ") -> Found:
    for size in sizes:
        found = zip(*(parts[offset:] for offset in range(size)), strict=False)
        yield map(glue.join, found), np.arange(len(parts) - size + 1) + size // 2


def _column_runs(column: Column, sizes: Iterable[int]) -> Found:
    for size in sizes:
        count = max(len(column) - size + 1, 0)
        shifted = (column[offset : offset + count] for offset in range(size))
        yield Joined(*shifted), np.arange(count) + size // 2


def _graph(tokens: Tokens, frequent: Collection[str]) -> Found:
    return _column_runs(node_column(tokens), (1, 2))


def _phrases(tokens: Tokens, frequent: Collection[str]) -> Found:
    return _column_runs(_masked(tokens, frequent, tokens.word_column), (1, 2, 3))


def _not_names(tokens: Tokens) -> np.ndarray:
    return np.flatnonzero(~tokens.tag_column.among(NAME_LABELS))


def _words(tokens: Tokens, frequent: Collection[str]) -> Found:
    places = _not_names(tokens)
    yield Joined(tokens.word_column[places]), places


def _characters(tokens: Tokens, frequent: Collection[str]) -> Found:
    places = _not_names(tokens)
    yield Spellings(tokens.cased_column[places].pruned()), places


def _punctuation(tokens: Tokens, frequent: Collection[str]) -> Found:
    """Each mark: alone, with its neighbours, and with the length of what it closes."""
    words = _masked(tokens, frequent, tokens.word_column)
    tags = tokens.tag_column
    places = np.flatnonzero(_is_mark(tokens))
    marks = words[places].pruned()
    yield Joined(marks), places
    yield Joined(marks, "gap", _gaps(places)), places
    yield Joined(marks[:-1], "then", marks[1:]), places[1:]
    has_last = places > 0
    yield Joined(marks[has_last], "after", tags[places[has_last] - 1]), places[has_last]
    has_next = places + 1 < len(tokens)
    yield Joined(marks[has_next], "before", words[places[has_next] + 1]), places[has_next]
    yield Joined(marks[has_next], "opens", tags[places[has_next] + 1]), places[has_next]
    ends = places[marks.among(SENTENCE_ENDS)]
    yield Joined("sentence", _gaps(ends)), ends


def _gaps(places: np.ndarray) -> Column:
    """Class each distance from the place before. Each class is two fifths longer than the last."""
    distances = places - np.append(-1, places[:-1])
    _, exponents = np.frexp(distances**2)
    return Column(_LENGTH_CLASSES, exponents - 1)


def _openings(tokens: Tokens, frequent: Collection[str]) -> Found:
    """How sentences and clauses begin, and which words take a capital."""
    if not len(tokens):
        return
    cased = tokens.cased_column
    words = _masked(tokens, frequent, cased)
    capital = cased.mapped(itemgetter(0)).holds(str.isupper)
    upper = cased.mapped(itemgetter(slice(1, None))).holds(str.isupper)
    shapes = Column(_SHAPES, np.where(upper, 2, capital))
    opens = np.append(True, _is_mark(tokens)[:-1])
    places = np.flatnonzero(opens)
    # A text begins as if after a full stop.
    marks = Column([".", *words.names], np.append(0, words.numbers[places[1:] - 1] + 1)).pruned()
    firsts = words[places]
    yield Joined(marks, firsts), places
    has_next = places + 1 < len(tokens)
    yield Joined(marks[has_next], firsts[has_next], words[places[has_next] + 1]), places[has_next]
    yield Joined(marks[~has_next], firsts[~has_next]), places[~has_next]
    yield Joined(marks, tokens.tag_column[places], "in", shapes[places]), places
    letter = cased.among(word for word in frequent if len(word) == 1)
    within = np.flatnonzero((capital | letter) & ~opens)
    yield Joined(words[within], "in", shapes[within]), within


VIEWS: dict[str, View] = {
    "graph": _graph,
    "phrases": _phrases,
    "words": _words,
    "characters": _characters,
    "punctuation": _punctuation,
    "openings": _openings,
}


def features_of(view: View, tokens: Tokens, frequent: Collection[str]) -> Iterator[str]:
    return chain.from_iterable(features for features, _ in view(tokens, frequent))
