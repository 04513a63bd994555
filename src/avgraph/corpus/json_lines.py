"""JSON Lines, with limits, and with the file and line in every error."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from avgraph.base.errors import AvgraphError
from avgraph.corpus.table_files import unpacked

MOST_BYTES = 64 << 20
MOST_DEPTH = 100


def read_objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the number and the object of each line that is not blank."""
    with unpacked(path) as file:
        for number, raw in enumerate(iter(lambda: file.readline(MOST_BYTES + 1), b""), start=1):
            where = f"{path}, line {number}"
            if len(raw) > MOST_BYTES:
                raise AvgraphError(f"{where}: the line is over the limit of 64 MB.")
            try:
                line = raw.decode("utf-8-sig")
            except UnicodeDecodeError:
                raise AvgraphError(f"{where}: this is not UTF-8. Save the file as UTF-8.") from None
            if line.strip():
                yield number, _parse(line, where)


def _parse(line: str, where: str) -> dict[str, Any]:
    too_deep = f"{where}: the JSON is nested over the limit of {MOST_DEPTH} deep."
    try:
        value = json.loads(line)
    except RecursionError:
        raise AvgraphError(too_deep) from None
    except ValueError as error:
        cause = getattr(error, "msg", "a number is too long")
        raise AvgraphError(
            f"{where}: this is not JSON ({cause}). Each line must hold one whole JSON object."
        ) from None
    if _depth(value) > MOST_DEPTH:
        raise AvgraphError(too_deep)
    if not isinstance(value, dict):
        raise AvgraphError(f"{where}: each line must hold one JSON object, in braces.")
    return value


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while containers := [item for item in level if isinstance(item, list | dict)]:
        depth += 1
        level = [
            child
            for item in containers
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    return depth
