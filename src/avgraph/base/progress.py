"""Progress bars on standard error, for work that turns out to be long."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def track(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items. A bar appears after two seconds, and is redrawn seldom in a log."""
    pause = 0.5 if sys.stderr.isatty() else 15
    yield from tqdm(items, desc=label, total=total, delay=2, mininterval=pause, maxinterval=60)
