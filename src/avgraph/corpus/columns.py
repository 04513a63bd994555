"""Which of a table's columns holds the text, and which each label."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from avgraph.base.errors import AvgraphError, listing

LABELS = ("author", "discourse_type", "source")
FIELDS = ("text", *LABELS)
CURE = (
    "Name the columns `author` and `text`, or give the workflow their names in the setting "
    "`columns`, such as {author: writer, text: body}."
)
HEADER_WITHIN = 30  # lines or rows
LONGEST_NAME = 60  # characters

# Each row's file and place in it, and its values by field.
Rows = Iterator[tuple[Path, str, dict[str, Any]]]


@lru_cache(maxsize=1000)
def plain_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


class Columns:
    """Finds the fields in each header of one table, and remembers what it passed over."""

    def __init__(self, own_names: Mapping[str, str]) -> None:
        if unknown := [field for field in own_names if field not in FIELDS]:
            raise AvgraphError(
                f"Setting `columns` has no key {listing(unknown)}. Its keys are {listing(FIELDS)}."
            )
        self._own_names = own_names
        self._spellings = {field: [field, f"{field}s"] for field in FIELDS}
        for field, name in own_names.items():
            self._spellings[field] = [plain_name(name)]
        self._found: set[str] = set()
        self._unused: dict[str, None] = {}

    def named_in(self, header: Iterable[str]) -> set[str]:
        """Return the fields that these cells would name, if they were a header."""
        names = {plain_name(cell) for cell in header}
        return {field for field in FIELDS if names.intersection(self._spellings[field])}

    def places(
        self, header: Sequence[str], where: str, lists: Iterable[str] = ()
    ) -> dict[str, int]:
        """Return each field's place. A plural among `lists` holds several values, and is none."""
        names = [plain_name(name) for name in header]
        true_plurals = {plain_name(name) for name in lists}
        places = {}
        for field, (first, *others) in self._spellings.items():
            allowed = [first, *(name for name in others if name not in true_plurals)]
            name = next((name for name in allowed if name in names), None)
            if name is None:
                continue
            if names.count(name) > 1:
                raise AvgraphError(f"{where}: two columns are named `{name}`. Rename one of them.")
            places[field] = names.index(name)
        if "text" not in places:
            wanted = self._own_names.get("text", "text")
            raise AvgraphError(
                f"{where}: there is no `{wanted}` among the columns ({listing(header, 12)}). {CURE}"
            )
        self._found.update(places)
        for place, name in enumerate(header):
            if name.strip() and place not in places.values():
                self._unused[name.strip()] = None
        return places

    def notes(self, path: Path) -> list[str]:
        """Account for the columns, once the whole table is read."""
        unused = listing(self._unused, 12)
        for field, name in self._own_names.items():
            if self._found and field not in self._found:
                raise AvgraphError(
                    f"{path} has no column `{name}`, which the setting `columns` gives for "
                    f"`{field}`. Its other columns are: {unused or 'none'}."
                )
        return [f"These columns of {path.name} are not used: {unused}."] if unused else []


def under_headers(
    records: Iterable[tuple[str, list[str]]], columns: Columns, path: Path, cure: str
) -> Rows:
    """Read a header and the rows below it. Where files were joined, each header rules its part."""
    places: dict[str, int] = {}
    header: list[str] = []
    width = 0
    for place, cells in records:
        if not places or _is_header(cells, header, columns):
            header = cells
            places = columns.places(cells, f"{path}, {place}")
            width = max(number for number, cell in enumerate(cells, start=1) if cell.strip())
        elif any(cell.strip() for cell in cells[width:]):
            raise AvgraphError(
                f"{path}, {place}: there are more cells than the header's {width}. {cure}"
            )
        elif places["text"] >= len(cells):
            raise AvgraphError(f"{path}, {place}: the row ends before its `text`. {cure}")
        else:
            yield path, place, {field: cells[n] for field, n in places.items() if n < len(cells)}


def _is_header(cells: list[str], earlier: list[str], columns: Columns) -> bool:
    """A row may hold the word "text" too, but then it does not consist of names alone."""
    if any(len(cell) > LONGEST_NAME and cell not in earlier for cell in cells):
        return False
    if set(map(plain_name, cells)) == set(map(plain_name, earlier)):
        return True
    return {"author", "text"} <= columns.named_in(cells)
