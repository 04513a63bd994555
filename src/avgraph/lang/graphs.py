"""The paper's graph of a text: its tokens as nodes, and an edge from each to the next."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from avgraph.lang.columns import Column
from avgraph.lang.labels import CONTENT_LABELS, with_stand_ins
from avgraph.lang.tokens import Tokens


class Node(NamedTuple):
    word: str  # the tag again, where the tag is reduced
    tag: str
    occurrences: int


class Edge(NamedTuple):
    source: int
    target: int
    occurrences: int
    weight: float  # occurrences / (tokens - 1)


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: list[Node]  # in order of first appearance
    edges: list[Edge]


def node_names(text: Tokens) -> list[str]:
    return list(node_column(text))


def node_column(text: Tokens) -> Column:
    """Name each token's node in the med graph: `TAG` for a content word, and else `word/TAG`."""
    words = text.word_column
    tags = text.tag_column
    kept = ~tags.among(with_stand_ins(CONTENT_LABELS))
    pairs = words.numbers[kept] * len(tags.names) + tags.numbers[kept]
    distinct, kept_numbers = np.unique(pairs, return_inverse=True)
    numbered = (divmod(pair, len(tags.names)) for pair in distinct.tolist())
    names = [f"{words.names[word]}/{tags.names[tag]}" for word, tag in numbered]
    numbers = tags.numbers + len(names)
    numbers[kept] = kept_numbers
    return Column(names + tags.names, numbers)


def build_graph(text: Tokens, reduced_labels: Collection[str]) -> Graph:
    """Merge the words of each reduced label into one node. Loops count, but are dropped."""
    reduced = with_stand_ins(reduced_labels)
    masked = [
        (tag if tag in reduced else word, tag)
        for word, tag in zip(text.words, text.tags, strict=True)
    ]
    counts = Counter(masked)
    numbers = {key: number for number, key in enumerate(counts)}
    steps = Counter(pairwise(map(numbers.__getitem__, masked)))
    return Graph(
        [Node(word, tag, count) for (word, tag), count in counts.items()],
        [Edge(a, b, count, count / (len(masked) - 1)) for (a, b), count in steps.items() if a != b],
    )
