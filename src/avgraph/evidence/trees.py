"""Trees as they are drawn and exported, with each branch's support in a bootstrap."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from avgraph.evidence.linkage import Merge, branches

MAJORITY = 0.5  # two branches that each have more support cannot contradict each other


class Branch(NamedTuple):
    parts: list[int]  # leaves, or earlier branches
    height: float
    support: float | None  # the share of resamples that have it; None if none could lack it


class Tree(NamedTuple):
    """Leaves are numbered from 0, and each branch then takes the next number. The root is last.

    A tree may be as deep as it has leaves, which is too deep for recursion.
    """

    leaves: int
    branches: list[Branch]

    def numbered(self) -> Iterator[tuple[int, Branch]]:
        return enumerate(self.branches, start=self.leaves)

    def heights(self) -> list[float]:
        return [0.0] * self.leaves + [branch.height for branch in self.branches]

    def order(self) -> list[int]:
        """Return the leaves in an order in which no branches cross."""
        below = {leaf: [leaf] for leaf in range(self.leaves)}
        for number, branch in self.numbered():
            below[number] = [leaf for part in branch.parts for leaf in below.pop(part)]
        return below.popitem()[1]

    def with_twins(self, twins: Sequence[Sequence[int]]) -> Self:
        """Put some new leaves in the place of each leaf, joined at no height."""
        leaves = sum(map(len, twins))
        grown: list[Branch] = []
        numbers = []
        for own in twins:
            if len(own) > 1:
                grown.append(Branch(list(own), 0.0, None))
            numbers.append(leaves + len(grown) - 1 if len(own) > 1 else own[0])
        for branch in self.branches:
            numbers.append(leaves + len(grown))
            grown.append(branch._replace(parts=[numbers[part] for part in branch.parts]))
        return type(self)(leaves, grown)


class Bootstrap:
    """How often each branch came out of some resamples (Felsenstein, 1985)."""

    def __init__(self, leaves: int, resamples: Iterable[Sequence[Merge]]) -> None:
        self._leaves = leaves
        self._root = 2**leaves - 1
        self._seen = Counter(branch for merges in resamples for branch in branches(merges))

    def _support(self, branch: int) -> float | None:
        return None if branch == self._root else self._seen[branch] / self._seen[self._root]

    def supported(self, merges: Sequence[Merge]) -> Tree:
        found = zip(merges, map(self._support, branches(merges)), strict=True)
        return Tree(self._leaves, [Branch([m.left, m.right], m.height, s) for m, s in found])

    def consensus(self) -> Tree:
        """Return the majority-rule tree. A branch's height is only the number of levels in it."""
        least = MAJORITY * self._seen[self._root]
        kept = [branch for branch, times in self._seen.items() if times > least]
        tree = Tree(self._leaves, [])
        tops = {1 << leaf: (leaf, 0.0) for leaf in range(self._leaves)}  # number and height
        for branch in sorted(kept, key=lambda branch: (branch.bit_count(), branch)):
            within = [top for top in tops if top & branch]
            parts, heights = zip(*map(tops.pop, within), strict=True)
            tops[branch] = self._leaves + len(tree.branches), max(heights) + 1
            tree.branches.append(Branch(list(parts), max(heights) + 1, self._support(branch)))
        return tree
