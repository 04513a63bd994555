"""Texts with several hands, made up from a corpus, so that each paragraph's writer is known."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from avgraph.corpus.records import Document
from avgraph.text.paragraphs import paragraph_spans

Works = list[Document]  # one writer's texts of one type, in the corpus's order
LEAST_POOL = 6  # writers to draw from, or the two most prolific would write every text


class Written(NamedTuple):
    author: str
    text: str


def paragraphs_in(document: Document) -> list[Written]:
    text = document.text
    return [Written(str(document.author), text[slice(*span)]) for span in paragraph_spans(text)]


class Writers:
    """Those who write a text together are of one type, or their genres would give them away."""

    def __init__(self, texts: Iterable[Document], generator: random.Random) -> None:
        self.generator = generator
        self._texts: dict[str | None, list[Document]] = defaultdict(list)
        by_type: dict[tuple[str | None, str | None], Works] = defaultdict(list)
        for text in texts:
            self._texts[text.author].append(text)
            by_type[text.discourse_type, text.author].append(text)
        # For each type, its writers' numbers of words and their works, the most first
        self._types: dict[str | None, list[tuple[int, Works]]] = defaultdict(list)
        sized = [(_words(works), works) for works in by_type.values()]
        for size, works in sorted(sized, key=lambda pair: -pair[0]):
            self._types[works[0].discourse_type].append((size, works))

    def draw(self, count: int, words: int) -> list[Works]:
        """Return the works of up to `count` writers, each with so many words if enough have."""
        most = max(map(len, self._types.values()))
        count = min(count, most)
        pool = min(max(count, LEAST_POOL), most)
        types = [own for own in self._types.values() if len(own) >= count]
        words = min(words, max(own[pool - 1][0] for own in types if len(own) >= pool))
        able = [[works for size, works in own if size >= words] for own in types]
        peers = self.generator.choice([own for own in able if len(own) >= count])
        return self.generator.sample(peers, count)

    def by_turns(self, writers: Sequence[Works], turns: Iterable[float]) -> list[Written]:
        """Each of `turns` is a number of words, and starts with a writer's next text."""
        unread = [self._from_anywhere(works) for works in writers]
        paragraphs: list[Written] = []
        writer = 0
        for words in turns:
            turn = list(_turn(unread[writer], words))
            if not turn:
                break
            paragraphs += turn
            step = self.generator.randrange(1, len(writers)) if len(writers) > 1 else 0
            writer = (writer + step) % len(writers)
        return paragraphs

    def _from_anywhere(self, works: Works) -> Iterator[Document]:
        start = self.generator.randrange(len(works))
        return iter(works[start:] + works[:start])

    def divided(self, works: Works, words: int) -> tuple[Works, Works]:
        """Return about so many of a writer's words to be known, and works from other sources."""
        sources = list(dict.fromkeys(map(_source, works)))
        own = self._texts[works[0].author]
        if all(_source(text) in sources for text in own):
            sources = self.generator.sample(sources, (len(sources) + 1) // 2)
        others = [text for text in own if _source(text) not in sources]
        self.generator.shuffle(others)
        known: Works = []
        while others and _words(known) < words:
            known.append(others.pop())
        return known, [text for text in works if _source(text) in sources]


def with_two_sources(texts: Sequence[Document]) -> list[Document]:
    sources = defaultdict(set)
    for text in texts:
        sources[text.author].add(_source(text))
    return [text for text in texts if len(sources[text.author]) > 1]


def _source(text: Document) -> str:
    return text.source or text.text


def _words(texts: Iterable[Document]) -> int:
    return sum(len(text.text.split()) for text in texts)


def _turn(texts: Iterator[Document], words: float) -> Iterator[Written]:
    for text in texts:
        for paragraph in paragraphs_in(text):
            yield paragraph
            words -= len(paragraph.text.split())
            if words <= 0:
                return
