"""Views of a text: the one source of features for verification and attribution.

In a feature, parts are joined by spaces, and a word that could carry the topic is its class.
Saved models name these views, so a change to what one finds needs a new name.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, count

import numpy as np

from avgraph.lang.graphs import node_names
from avgraph.lang.labels import NAME_LABELS, PUNCTUATION, SENTENCE_ENDS
from avgraph.lang.tokens import Tokens


@dataclass(frozen=True)
class Spellings:
    """The runs of characters in each of some words. A vocabulary looks each word up only once."""

    words: list[str]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(character_runs, self.words))


@lru_cache(maxsize=30_000)
def character_runs(word: str) -> tuple[str, ...]:
    word = f" {word} "
    return tuple(word[at : at + n] for n in (2, 3, 4) for at in range(len(word) - n + 1))


# Batches of features, each with the token that each feature, or each spelling, belongs to.
Found = Iterator[tuple[Iterable[str], Sequence[int] | np.ndarray]]
View = Callable[[Tokens, Collection[str]], Found]  # also takes the most widespread words


def masked(tokens: Tokens, frequent: Collection[str], cased: bool = False) -> list[str]:
    forms = tokens.cased if cased else tokens.words
    return [
        form if word in frequent or tag == PUNCTUATION else tag
        for form, word, tag in zip(forms, tokens.words, tokens.tags, strict=True)
    ]


def runs(parts: Sequence[str], sizes: Iterable[int], glue: str = " ") -> Found:
    for size in sizes:
        found = zip(*(parts[offset:] for offset in range(size)), strict=False)
        yield map(glue.join, found), np.arange(len(parts) - size + 1) + size // 2


def _graph(tokens: Tokens, frequent: Collection[str]) -> Found:
    return runs(node_names(tokens), (1, 2))


def _phrases(tokens: Tokens, frequent: Collection[str]) -> Found:
    return runs(masked(tokens, frequent), (1, 2, 3))


def _not_names(tokens: Tokens) -> np.ndarray:
    return np.delete(np.arange(len(tokens)), np.array(tokens.places(*NAME_LABELS), int))


def _words(tokens: Tokens, frequent: Collection[str]) -> Found:
    places = _not_names(tokens)
    yield map(tokens.words.__getitem__, places.tolist()), places


def _characters(tokens: Tokens, frequent: Collection[str]) -> Found:
    places = _not_names(tokens)
    yield Spellings(list(map(tokens.cased.__getitem__, places.tolist()))), places


def _punctuation(tokens: Tokens, frequent: Collection[str]) -> Found:
    """Each mark: alone, with its neighbours, and with the length of what it closes."""
    words, tags = masked(tokens, frequent), tokens.tags
    features: list[str] = []
    places: list[int] = []
    last_mark = last_end = -1
    for place in tokens.places(PUNCTUATION):
        mark = words[place]
        features += [mark, f"{mark} gap {_length_class(place - last_mark)}"]
        if last_mark >= 0:
            features.append(f"{words[last_mark]} then {mark}")
        if place:
            features.append(f"{mark} after {tags[place - 1]}")
        if place + 1 < len(words):
            features += [f"{mark} before {words[place + 1]}", f"{mark} opens {tags[place + 1]}"]
        if mark in SENTENCE_ENDS:
            features.append(f"sentence {_length_class(place - last_end)}")
            last_end = place
        last_mark = place
        places += [place] * (len(features) - len(places))
    yield features, places


def _length_class(tokens: int) -> int:
    """Return a class that grows by one each time the length grows by two fifths."""
    return (tokens * tokens).bit_length() - 1


def _openings(tokens: Tokens, frequent: Collection[str]) -> Found:
    """How sentences and clauses begin, and which words take a capital."""
    words, tags = masked(tokens, frequent, cased=True), tokens.tags
    features: list[str] = []
    places: list[int] = []
    after_marks = (place + 1 for place in [-1, *tokens.places(PUNCTUATION)])
    letters = compress(count(), map((1).__eq__, map(len, tokens.cased)))
    for place in sorted({*after_marks, *tokens.capitals, *letters} - {len(tokens)}):
        word = tokens.cased[place]
        mark = "." if place == 0 else words[place - 1] if tags[place - 1] == PUNCTUATION else None
        if not (mark or word[0].isupper() or (len(word) == 1 and word in frequent)):
            continue
        shape = "upper" if word[1:].isupper() else "capital" if word[0].isupper() else "lower"
        if mark:
            features += f"{mark} {words[place]}", f"{mark} {' '.join(words[place : place + 2])}"
            features.append(f"{mark} {tags[place]} in {shape}")
        else:
            features.append(f"{words[place]} in {shape}")
        places += [place] * (len(features) - len(places))
    yield features, places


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
