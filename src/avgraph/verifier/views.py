"""Five views of a text. Each yields features, with the token that each occurrence belongs to.

In a feature, parts are joined by spaces, and a word that could carry the topic is its tag.
"""

from collections.abc import Callable, Collection, Iterable, Iterator

from avgraph.graphs.cooccurrence import node_names
from avgraph.labels import PUNCTUATION
from avgraph.tokens.tagging import TaggedText, Writing

SENTENCE_ENDS = frozenset(".?!")

Occurrences = Iterator[tuple[str, int]]


def masked(text: TaggedText, frequent: Collection[str]) -> list[str]:
    return [
        word if word in frequent or tag == PUNCTUATION else tag
        for word, tag in zip(text.words, text.tags, strict=True)
    ]


def _grams(parts: list[str], sizes: Iterable[int]) -> Occurrences:
    for size in sizes:
        runs = zip(*(parts[offset:] for offset in range(size)), strict=False)
        yield from zip(map(" ".join, runs), range(size // 2, len(parts)), strict=False)


def _graph(writing: Writing, frequent: Collection[str]) -> Occurrences:
    return _grams(node_names(writing.tokens), (1, 2))


def _phrases(writing: Writing, frequent: Collection[str]) -> Occurrences:
    return _grams(masked(writing.tokens, frequent), (1, 2, 3))


def _words(writing: Writing, frequent: Collection[str]) -> Occurrences:
    for place, (word, tag) in enumerate(
        zip(writing.tokens.words, writing.tokens.tags, strict=True)
    ):
        if not tag.startswith("NNP"):
            yield word, place


def _characters(writing: Writing, frequent: Collection[str]) -> Occurrences:
    tail = " "
    for place, (word, start) in enumerate(
        zip(writing.tokens.words, writing.tokens.starts, strict=True)
    ):
        letters = f"{tail}{word.capitalize() if writing.text[start].isupper() else word} "
        for end in range(len(tail) + 1, len(letters) + 1):
            for size in range(2, min(end, 4) + 1):
                yield letters[end - size : end], place
        tail = letters[-3:]


def _punctuation(writing: Writing, frequent: Collection[str]) -> Occurrences:
    """Each mark: alone, with its neighbours, and with the length of what it closes."""
    words, tags = masked(writing.tokens, frequent), writing.tokens.tags
    last_mark = last_end = -1
    for place, mark in enumerate(words):
        if tags[place] != PUNCTUATION:
            continue
        features = [mark, f"{mark} gap {_length_class(place - last_mark)}"]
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
        yield from ((feature, place) for feature in features)


def _length_class(tokens: int) -> int:
    """Return a class that grows by one each time the length grows by two fifths."""
    return (tokens * tokens).bit_length() - 1


VIEWS: dict[str, Callable[[Writing, Collection[str]], Occurrences]] = {
    "graph": _graph,
    "phrases": _phrases,
    "words": _words,
    "characters": _characters,
    "punctuation": _punctuation,
}
# Punctuation has few features and follows the genre, so it gets half a voice.
VIEW_WEIGHTS = dict.fromkeys(VIEWS, 1.0) | {"punctuation": 0.5}
