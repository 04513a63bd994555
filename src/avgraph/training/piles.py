"""Piles of texts whose writers are known, in all the shapes that `cluster` may be given."""

import math
import random
import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from avgraph.corpus.records import Document
from avgraph.corpus.usable import by_author

USUAL_EACH = 5  # passages of a writer
_SENTENCE_END = re.compile(r"(?<=[.!?\n])(?=\s)")


class Shape(NamedTuple):
    words: int  # of a usual passage
    is_cut: bool  # from all that its writer wrote, as chapters are, so that some share a source
    writers: int = 12
    most_each: int = 20  # passages of the first writer. The second has half, and so on


SHAPES = (
    Shape(50, True),
    Shape(600, False, writers=40, most_each=USUAL_EACH),
    Shape(2000, True, writers=8),
    Shape(400, False, most_each=50),
    Shape(200, True),
    Shape(80, False),
)


def draw_stock(
    texts: Sequence[Document], shape: Shape, generator: random.Random
) -> list[list[str]]:
    """Return the passages of some writers, from which many piles can be drawn."""
    writers = [[text.text for text in own] for own in by_author(list(texts)).values()]
    writers.sort(key=len, reverse=True)
    prolific = writers[: max(len(writers) // 4, shape.writers)]
    chosen = generator.sample(prolific, min(shape.writers, len(prolific)))
    chosen.sort(key=len, reverse=True)
    written = median(sum(len(text.split()) for text in own) for own in chosen)
    words = min(shape.words, written / USUAL_EACH) if shape.is_cut else shape.words
    spread = generator.uniform(0.1, 0.7)
    stock = []
    for rank, own in enumerate(chosen, start=1):
        if shape.is_cut:
            passages = list(_passages("\n\n".join(own), words, spread, generator))
        else:
            passages = [next(_passages(text, words, spread, generator)) for text in own]
        most = max(shape.most_each // rank, USUAL_EACH)
        stock.append(generator.sample(passages, min(len(passages), most)))
    return stock


def _passages(text: str, words: float, spread: float, generator: random.Random) -> Iterator[str]:
    """Cut at the ends of sentences, into lengths that are log-normal."""
    sentences = iter(_SENTENCE_END.split(text))
    for passage in sentences:
        wanted = words * generator.lognormvariate(0, spread) - len(passage.split())
        while wanted > 0 and (sentence := next(sentences, None)):
            passage += sentence
            wanted -= len(sentence.split())
        yield passage.strip()


def draw_pile(sizes: Sequence[int], generator: random.Random) -> list[tuple[int, int]]:
    """Return each text's writer, and its place among so many passages of that writer's.

    A pile may have one writer, or a writer for each text. Their shares may be even or far from it.
    """
    while True:
        count = math.ceil(len(sizes) * (1 - generator.random()) ** 1.5)
        usual = generator.uniform(1, 4) ** 2
        spread = generator.choice((0, 0.5, 1))
        wanted = [round(usual * generator.lognormvariate(-0.3, spread)) for _ in range(count)]
        wanted.sort(reverse=True)
        writers = generator.sample(range(len(sizes)), count)
        writers.sort(key=sizes.__getitem__, reverse=True)
        pile = [
            (writer, place)
            for writer, each in zip(writers, wanted, strict=True)
            for place in generator.sample(range(sizes[writer]), min(max(each, 1), sizes[writer]))
        ]
        if len(pile) > 1:
            return generator.sample(pile, len(pile))
