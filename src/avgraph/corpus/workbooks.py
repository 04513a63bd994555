"""The one sheet of an Excel workbook that holds a table of documents."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from avgraph.base.errors import AvgraphError, Refusal, listing
from avgraph.corpus.columns import CURE, HEADER_WITHIN, Columns, Rows, under_headers
from avgraph.corpus.table_files import unpacked
from avgraph.text.formats.containers import Archive

MOST_FILE_BYTES = 300_000_000  # pictures included
MOST_ROWS, MOST_COLUMNS = 1_048_576, 200
FULL_CELL = 32_767  # characters, at which Excel cuts a text
_TOO_LARGE = "is over the limit of 80 MB or 2 million tags of markup. Save it as CSV in UTF-8."

Record = tuple[int, list[str]]


class _Failed(str):
    """What a formula left in place of a value, such as #NAME?."""


def workbook_rows(path: Path, columns: Columns) -> Rows:
    sheets = _tables(path, columns)
    if not sheets:
        raise AvgraphError(f"{path}: no sheet has a header in its first rows. {CURE}")
    if len(sheets) > 1:
        raise AvgraphError(
            f"{path} holds a table in several sheets ({listing(sheets)}). "
            "Put all rows in one sheet, or save one sheet as a file of its own."
        )
    (records,) = sheets.values()
    placed = ((f"row {number}", cells) for number, cells in records)
    for file, place, row in under_headers(placed, columns, path, "Give each column a name."):
        if failed := [cell for cell in row.values() if isinstance(cell, _Failed)]:
            raise AvgraphError(
                f"{path}, {place}: a cell holds the error {failed[0]}. "
                "Format it as text, and enter it again."
            )
        if len(row["text"]) == FULL_CELL:
            raise AvgraphError(
                f"{path}, {place}: Excel has cut the text at {FULL_CELL:,} characters. "
                "Shorten it, or give the texts as files."
            )
        yield file, place, row


def _tables(path: Path, columns: Columns) -> dict[str, list[Record]]:
    with unpacked(path) as file:
        data = file.read(MOST_FILE_BYTES + 1)
    if len(data) > MOST_FILE_BYTES:
        raise AvgraphError(f"{path} is over the limit of 300 MB. Save it as CSV in UTF-8.")
    try:
        _check_size(Archive(data), path)
        with warnings.catch_warnings(action="ignore"):  # of styles and such, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = {
                sheet.title: _from_header(list(_records(sheet)), columns) for sheet in visible
            }
    except Refusal as refusal:
        raise AvgraphError(f"{path} {refusal}") from None
    except (AvgraphError, MemoryError):
        raise
    except Exception as error:  # openpyxl raises all kinds on a damaged file
        raise AvgraphError(f"{path} is damaged, or is not a workbook. Save it again.") from error
    return {title: records for title, records in sheets.items() if records}


def _check_size(archive: Archive, path: Path) -> None:
    try:
        for name in archive.names:
            if not name.startswith(("xl/media/", "xl/embeddings/")):
                archive.read(name)
    except Refusal:
        raise AvgraphError(f"{path} {_TOO_LARGE}") from None


def _records(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # some programs state a wrong size
    for number, row in enumerate(sheet.iter_rows(), start=1):
        if number > MOST_ROWS:
            raise ValueError("more rows than a sheet can have")
        cells = [_shown(cell) for cell in row[:MOST_COLUMNS]]
        if any(cell.strip() for cell in cells):
            yield number, cells


def _from_header(records: list[Record], columns: Columns) -> list[Record]:
    """Drop what stands above the first row that names the most fields."""
    named = [columns.named_in(cells) for _, cells in records[:HEADER_WITHIN]]
    headers = [place for place, fields in enumerate(named) if "text" in fields]
    if not headers:
        return []
    records = records[max(headers, key=lambda place: len(named[place])) :]
    width = max(len(cells) for _, cells in records)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in records]


def _shown(cell: Any) -> str:
    """Return a cell as a reader sees it, and as Excel would write it to a CSV file."""
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return _Failed(value)
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):  # 7 shown as 007
        return str(value).zfill(len(cell.number_format))
    return str(value)
