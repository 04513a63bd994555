"""Average linkage, by nearest-neighbour chains. avgraph-skinny has no SciPy."""

from typing import NamedTuple

import numpy as np


class Merge(NamedTuple):
    """Leaves are numbered from 0, and each merge then takes the next number."""

    left: int
    right: int
    likeness: float  # the mean, between the two


def average_linkage(likeness: np.ndarray) -> list[Merge]:
    """Return the merges, each after those of its two parts."""
    count, between = len(likeness), likeness.astype(np.float64)
    np.fill_diagonal(between, -np.inf)
    sizes, names = np.ones(count), list(range(count))
    merges: list[Merge] = []
    chain: list[int] = []
    while len(merges) < count - 1:
        chain = chain or [int(sizes.argmax())]
        a, nearest = chain[-1], int(between[chain[-1]].argmax())
        if len(chain) == 1 or between[a, nearest] > between[a, chain[-2]]:
            chain.append(nearest)
            continue
        *chain, b, _ = chain
        merges.append(Merge(names[a], names[b], float(between[a, b])))
        total = sizes[a] + sizes[b]
        between[a] = between[:, a] = (sizes[a] * between[a] + sizes[b] * between[b]) / total
        between[b] = between[:, b] = -np.inf
        sizes[a], sizes[b], names[a] = total, 0, count + len(merges) - 1
    return merges


def cut_tree(merges: list[Merge], least: float) -> list[int]:
    """Return each leaf's group, from 1 in order of appearance. A group's parts are that alike."""
    count = len(merges) + 1
    homes = list(range(2 * count - 1))
    for number, (left, right, likeness) in reversed(list(enumerate(merges, start=count))):
        if likeness >= least:
            homes[left] = homes[right] = homes[number]
    numbers = {home: n for n, home in enumerate(dict.fromkeys(homes[:count]), start=1)}
    return [numbers[home] for home in homes[:count]]


def branches(merges: list[Merge]) -> list[int]:
    """Return each merge's set of leaves, as the bits of a number."""
    sets = [1 << leaf for leaf in range(len(merges) + 1)]
    for left, right, _ in merges:
        sets.append(sets[left] | sets[right])
    return sets[len(merges) + 1 :]
