"""Tokens with the paper's 38 labels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from avgraph.labels import LABELS, OTHER, PUNCTUATION
from avgraph.tokens.perceptron import load_perceptron
from avgraph.tokens.tokenizer import Tokens, Treatment, tokenize

CHUNK_TOKENS = 400_000


@dataclass(frozen=True, slots=True)
class TaggedText:
    words: list[str]  # in lower case
    tags: list[str]
    starts: list[int]
    ends: list[int]

    def __len__(self) -> int:
        return len(self.words)


@dataclass(frozen=True)
class Writing:
    """A text and its tokens, without its typesetting."""

    text: str
    tokens: TaggedText

    def __len__(self) -> int:
        return len(self.tokens)

    def part(self, start: int, end: int) -> "Writing":
        """Return the stretch from one token up to another, as a text of its own."""
        tokens, first = self.tokens, self.tokens.starts[start]
        offsets = ([at - first for at in ats[start:end]] for ats in (tokens.starts, tokens.ends))
        part = TaggedText(tokens.words[start:end], tokens.tags[start:end], *offsets)
        return Writing(self.text[first : tokens.ends[end - 1]], part)


def read_writings(texts: list[str]) -> Iterator[Writing]:
    return map(Writing, texts, tag_texts(texts, "plain"))


def tag_text(text: str, treatment: Treatment = "paper") -> TaggedText:
    return next(tag_texts([text], treatment))


def tag_texts(texts: Iterable[str], treatment: Treatment = "paper") -> Iterator[TaggedText]:
    """Tag each text as one sequence. Texts advance together, a bounded number at a time."""
    chunk: list[Tokens] = []
    size = 0
    for text in texts:
        chunk.append(tokenize(text, treatment))
        size += len(chunk[-1].words)
        if size >= CHUNK_TOKENS:
            yield from _tag_chunk(chunk)
            chunk, size = [], 0
    if chunk:
        yield from _tag_chunk(chunk)


def _tag_chunk(chunk: list[Tokens]) -> Iterator[TaggedText]:
    perceptron = load_perceptron()
    labels = np.array([tag if tag in LABELS else OTHER for tag in perceptron.tags], dtype=object)
    lower = {word: word.lower() for word in set().union(*(tokens.words for tokens in chunk))}
    marks = {word for word in lower if not any(map(str.isalnum, word))}
    for tokens, found in zip(chunk, perceptron.tag([t.words for t in chunk]), strict=True):
        tags = [
            PUNCTUATION if word in marks else label
            for word, label in zip(tokens.words, labels[found].tolist(), strict=True)
        ]
        yield TaggedText([lower[word] for word in tokens.words], tags, tokens.starts, tokens.ends)
