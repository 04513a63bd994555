"""Hierarchical clustering, by nearest-neighbour chains. avgraph-skinny has no SciPy."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

Linkage = Literal["average", "ward"]  # Ward's takes the distances as they are, like R's ward.D


class Merge(NamedTuple):
    """Leaves are numbered from 0, and each merge then takes the next number."""

    left: int
    right: int
    height: float  # the distance between the two


def link(distances: np.ndarray, linkage: Linkage) -> list[Merge]:
    """Return the merges, each after those of its two parts."""
    count = len(distances)
    between = distances.astype(np.float64)
    np.fill_diagonal(between, np.inf)
    sizes = np.ones(count)
    names = list(range(count))
    merges: list[Merge] = []
    chain: list[int] = []
    while len(merges) < count - 1:
        chain = chain or [int(sizes.argmax())]
        a = chain[-1]
        nearest = int(between[a].argmin())
        if len(chain) == 1 or between[a, nearest] < between[a, chain[-2]]:
            chain.append(nearest)
            continue
        *chain, b, _ = chain
        height = float(between[a, b])
        merges.append(Merge(names[a], names[b], height))
        # The update of Lance and Williams (1967)
        third = sizes if linkage == "ward" else 0
        total = (sizes[a] + third) * between[a] + (sizes[b] + third) * between[b] - third * height
        between[a] = between[:, a] = total / (sizes[a] + sizes[b] + third)
        between[b] = between[:, b] = np.inf
        sizes[a] += sizes[b]
        sizes[b] = 0
        names[a] = count + len(merges) - 1
    return merges


def parts_of(merges: Sequence[Merge]) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the leaves of each merge's two parts."""
    leaves = {leaf: [leaf] for leaf in range(len(merges) + 1)}
    for number, merge in enumerate(merges, start=len(leaves)):
        left = leaves.pop(merge.left)
        right = leaves.pop(merge.right)
        leaves[number] = left + right
        yield left, right


def by_height(merges: Sequence[Merge]) -> list[int]:
    """Return the merges' places from the lowest up. No rounding error puts one before its parts."""
    return sorted(range(len(merges)), key=lambda place: round(merges[place].height, 9))


def cut_into(merges: Sequence[Merge], groups: int) -> list[int]:
    """Undo the highest merges. Return each leaf's group, from 1 in order of appearance."""
    count = len(merges) + 1
    homes = list(range(2 * count - 1))
    for place in reversed(by_height(merges)[: count - groups]):
        homes[merges[place].left] = homes[merges[place].right] = homes[count + place]
    numbers = {home: number for number, home in enumerate(dict.fromkeys(homes[:count]), start=1)}
    return [numbers[home] for home in homes[:count]]


def branches(merges: Sequence[Merge]) -> list[int]:
    """Return each merge's set of leaves, as the bits of a number."""
    sets = [1 << leaf for leaf in range(len(merges) + 1)]
    for left, right, _ in merges:
        sets.append(sets[left] | sets[right])
    return sets[len(merges) + 1 :]
