"""The graph encoder: each common word and class, described by its neighbours in the text's graph.

training/graph_network.py trains it with PyG. It is applied here in NumPy, because the case commands
must run without PyTorch. A test holds the two together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from avgraph.encoders.encoder import unit
from avgraph.lang.columns import Column
from avgraph.lang.labels import LABEL_NUMBERS, LABELS, NAME_LABELS
from avgraph.lang.tokens import Tokens


def node_words(tokens: Tokens) -> Column:
    """Return the words by which tokens may be known: with or without a capital, and no names."""
    words = tokens.word_column
    capitals = Column.of([tokens.words[place].capitalize() for place in tokens.capitals])
    names = [*words.names, *capitals.names, ""]
    numbers = words.numbers.copy()
    numbers[tokens.capitals] = len(words.names) + capitals.numbers
    numbers[tokens.tag_column.among(NAME_LABELS)] = len(names) - 1
    return Column(names, numbers)


class Graphs(NamedTuple):
    """Several texts' co-occurrence graphs, as one with many components."""

    text: np.ndarray  # [nodes]
    identity: np.ndarray  # [nodes], the number of each node's word or class
    amounts: np.ndarray  # [nodes, 2]: its root frequency and its log count
    edges: np.ndarray  # [2, edges], from each token's node to the next one's
    along: np.ndarray  # [edges], the root of each edge's share of its target's tokens
    against: np.ndarray  # [edges], and of its source's

    @classmethod
    def of(cls, paths: Sequence[np.ndarray], identities: int) -> Self:
        """Build the graphs of texts that are given as their tokens' identities."""
        lengths = np.array(list(map(len, paths)))
        owner = np.repeat(np.arange(len(paths)), lengths)
        keys = owner * identities + np.concatenate(paths)
        nodes, node, counts = np.unique(keys, return_inverse=True, return_counts=True)
        steps = (node[:-1] * len(nodes) + node[1:])[owner[:-1] == owner[1:]]
        steps, times = np.unique(steps, return_counts=True)
        (text, identity), edges = divmod(nodes, identities), np.stack(divmod(steps, len(nodes)))
        # The factors bring each to a size of about 1.
        amounts = np.column_stack([5 * np.sqrt(counts / lengths[text]), np.log(counts) / 2])
        against, along = (np.sqrt(times / counts[edges]) / 2).astype(np.float32)
        return cls(text, identity, amounts.astype(np.float32), edges, along, against)


@dataclass(frozen=True)
class GraphEncoder:
    words: list[str]  # those with a node of their own; any other joins the node of its class
    weights: dict[str, np.ndarray]  # under PyTorch's names

    @cached_property
    def identities(self) -> dict[str, int]:
        names = [*(f" {label}" for label in LABELS), *self.words]  # no word has a space
        return {name: number for number, name in enumerate(names)}

    def path(self, tokens: Tokens) -> np.ndarray:
        """Return the identity of each token."""
        words = node_words(tokens).looked_up(self.identities, -1)
        classes = tokens.tag_column.looked_up(LABEL_NUMBERS, -1)
        return np.where(words < 0, classes, words).astype(np.int16)

    @property
    def width(self) -> int:
        return len(self.weights["gain"])

    def vector(self, path: np.ndarray) -> np.ndarray:
        graph, weights = Graphs.of([path], len(self.identities)), self.weights
        (sources, targets), size = graph.edges, len(graph.identity)
        along, against = np.zeros((2, size, size), np.float32)
        along[targets, sources], against[sources, targets] = graph.along, graph.against

        def linear(name: str, x: np.ndarray) -> np.ndarray:
            return x @ weights[f"{name}.weight"].T + weights.get(f"{name}.bias", 0)

        x = weights["identities.weight"][graph.identity] + linear("amounts", graph.amounts)
        forwards, backwards = (
            linear(f"{way}.lin_rel", edges @ x) + linear(f"{way}.lin_root", x)
            for way, edges in (("along", along), ("against", against))
        )
        x = x + (forwards + backwards).clip(0)
        slots = np.zeros((len(self.identities), len(weights["readout.bias"])), np.float32)
        slots[graph.identity] = linear("readout", x) * graph.amounts[:, :1]
        return unit(slots.ravel() * weights["gain"] + weights["shift"])
