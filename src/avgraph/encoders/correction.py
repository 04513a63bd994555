"""A linear encoder with a graph network that gives a factor to each node and edge of a text.

Stored models have it, and training no longer makes one.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from avgraph.encoders.counts import CountEncoder
from avgraph.lang.labels import LABELS

SMOOTHING = 0.05  # added to an expected count before its logarithm


class Wiring(NamedTuple):
    """For each feature of the graph view: its two end nodes, which for a node are itself."""

    sources: np.ndarray
    targets: np.ndarray
    labels: np.ndarray

    @classmethod
    def of(cls, names: list[str]) -> "Wiring":
        numbers = {name: number for number, name in enumerate(names)}
        labels = {label: number for number, label in enumerate(LABELS)}
        parts = [name.split(" ") for name in names]
        return cls(
            np.array([numbers.get(ends[0], 0) for ends in parts]),
            np.array([numbers.get(ends[-1], 0) for ends in parts]),
            np.array([labels.get(ends[0].rpartition("/")[2], 0) for ends in parts]),
        )


def correction(
    weights: Mapping[str, np.ndarray], counts: np.ndarray, expected: np.ndarray, wiring: Wiring
) -> np.ndarray:
    """Return a factor for each of one text's features."""
    (present,) = counts.nonzero()
    count, is_node = counts[present], wiring.sources[present] == present
    inputs = np.column_stack([np.log(count), np.log(expected[present] + SMOOTHING), is_node])
    amounts = inputs @ weights["amounts.weight"].T + weights["amounts.bias"]
    rows = np.zeros(len(counts), dtype=int)
    rows[present] = np.arange(len(present))
    source, target = rows[wiring.sources[present]], rows[wiring.targets[present]]
    x = (weights["labels"][wiring.labels[present]] + amounts).clip(0)

    def mean_of(senders: np.ndarray, receivers: np.ndarray) -> np.ndarray:
        traffic, sums = count * ~is_node, np.zeros_like(x)
        np.add.at(sums, receivers, traffic[:, None] * x[senders])
        return sums / (1 + np.bincount(receivers, traffic, len(x)))[:, None]

    x = np.hstack([x, mean_of(source, target), mean_of(target, source)])
    x = (x @ weights["update.weight"].T + weights["update.bias"]).clip(0)
    as_source, as_target = np.split(x @ weights["ends.weight"].T, 2, axis=1)
    factors = np.ones_like(counts)
    factors[present] = np.exp(
        np.tanh(as_source[source] + as_target[target] + amounts) @ weights["gate"]
    )
    return factors


@dataclass(frozen=True)
class CorrectedEncoder(CountEncoder):
    corrector: dict[str, np.ndarray]

    @cached_property
    def _wiring(self) -> Wiring:
        return Wiring.of(self.vocabulary.features["graph"])

    def _roots(self, counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
        roots = np.sqrt(counts)
        span = self.vocabulary.spans["graph"]
        roots[span] *= correction(self.corrector, counts[span], expected[span], self._wiring)
        return roots
