"""Progress on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

Item = TypeVar("Item")
LOG_SECONDS = 20
# If there is one, it is told in place of standard error: the label, the number done, the total.
listeners: list[Callable[[str, int, int | None], None]] = []


def track(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items. A terminal gets a bar after two seconds, and a log a line now and then."""
    if sys.stderr.isatty() and not listeners:
        from tqdm import tqdm

        yield from tqdm(items, desc=label, total=total, delay=2, mininterval=0.5, maxinterval=60)
        return
    total, last = len(items) if isinstance(items, Sized) else total, time.monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        if listeners:
            listeners[-1](label, done, total)
        elif time.monotonic() > last + LOG_SECONDS:
            print(f"{label}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)
            last = time.monotonic()
