"""The graph encoder: each common word and class, described by its neighbours in the text's graph.

training/graph_network.py trains it with PyG. It is applied here in NumPy, because the case commands
must run without PyTorch. A test holds the two together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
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

    def vectors(self, paths: Sequence[np.ndarray]) -> np.ndarray:
        """Return [texts, width] unit vectors."""
        graphs = Graphs.of(paths, len(self.identities))
        weights = self.weights

        def linear(name: str, x: np.ndarray) -> np.ndarray:
            return x @ weights[f"{name}.weight"].T + weights.get(f"{name}.bias", 0)

        x = weights["identities.weight"][graphs.identity] + linear("amounts", graphs.amounts)
        along, against = _messages(graphs, x)
        roots = weights["along.lin_root.weight"] + weights["against.lin_root.weight"]
        update = linear("along.lin_rel", along) + linear("against.lin_rel", against) + x @ roots.T
        x += np.maximum(update, 0)
        shape = len(paths), len(self.identities), len(weights["readout.bias"])
        slots = np.zeros(shape, np.float32)
        slots[graphs.text, graphs.identity] = linear("readout", x) * graphs.amounts[:, :1]
        return unit(slots.reshape(len(paths), -1) * weights["gain"] + weights["shift"])


def _messages(graphs: Graphs, x: np.ndarray) -> np.ndarray:
    """Return [2, nodes, width]: the weighted sums of each node's predecessors and successors."""
    messages = np.empty((2, *x.shape), np.float32)
    node_bounds = graphs.text.searchsorted(np.arange(graphs.text[-1] + 2))
    edge_bounds = graphs.edges[0].searchsorted(node_bounds)
    for (first, beyond), edges in zip(pairwise(node_bounds), pairwise(edge_bounds), strict=True):
        own = slice(*edges)
        sources, targets = graphs.edges[:, own] - first
        adjacency = np.zeros((2, beyond - first, beyond - first), np.float32)
        adjacency[0, targets, sources] = graphs.along[own]
        adjacency[1, sources, targets] = graphs.against[own]
        messages[:, first:beyond] = adjacency @ x[first:beyond]
    return messages
