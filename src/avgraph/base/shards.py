"""Dividing work: among jobs, and into batches that bound memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self, TypeVar

from avgraph.base.errors import AvgraphError

Item = TypeVar("Item")


class Shard(NamedTuple):
    """One of several jobs that share a stage. Numbering starts at 0."""

    number: int
    shards: int

    @classmethod
    def named(cls, name: str) -> Self:
        """Read a name such as 0-of-8."""
        found = re.fullmatch(r"([0-9]{1,9})-of-([0-9]{1,9})", name)
        if not found or int(found[1]) >= int(found[2]):
            raise AvgraphError(f"{name} is no shard. Eight of them are named 0-of-8 to 7-of-8.")
        return cls(int(found[1]), int(found[2]))

    def of(self, count: int) -> range:
        """Return this job's stretch of so many things."""
        return range(count * self.number // self.shards, count * (self.number + 1) // self.shards)


WHOLE = Shard(0, 1)


def batches(items: Iterable[Item], size: Callable[[Item], int], least: int) -> Iterator[list[Item]]:
    """Yield the items in order, in lists whose sizes add up to just `least` or more."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= least:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
