"""CSV and TSV, as spreadsheets, pandas and R write them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from avgraph.base.errors import AvgraphError
from avgraph.corpus.columns import CURE, HEADER_WITHIN, Columns, Rows, under_headers
from avgraph.corpus.table_files import table_format, unpacked
from avgraph.text.formats.plain import decode

# What stands before a tab within a text: an indent, a bullet, `1.`, `(a)` or `Subject:`.
_LIST_MARK = re.compile(r"\W*|\(?\w{1,3}[.)]|.*:")


class _Header(NamedTuple):
    skipped: int  # the lines above it
    delimiter: str
    quoted: bool  # so its writer quotes every text, as R does


@dataclass(slots=True)
class _Record:
    number: int  # of its first line
    cells: list[str]
    lines: list[str]


class _Unmatched(AvgraphError):
    """The file does not follow the rules of quoting that were tried."""


def delimited_rows(path: Path, columns: Columns) -> Rows:
    with unpacked(path) as file:
        text = decode(file.read(), path)
    # Each of several joined files may bring its byte-order mark.
    lines = [line.lstrip("\ufeff") for line in io.StringIO(text, newline=None)]
    del text
    csv.field_size_limit(2**31 - 1)
    header = _find_header(lines, columns, path)
    records = _parse(lines, header, path)
    if _has_row_names(records, header):
        records[0].cells.insert(0, "")
    if header.delimiter == "\t" and not header.quoted:
        _refuse_stray_quotes(records, columns, path)
    placed = ((f"line {record.number}", record.cells) for record in records)
    cure = f"Put double quotes around each text that contains {header.delimiter!r} or a line break."
    return under_headers(placed, columns, path, cure)


def _find_header(lines: list[str], columns: Columns, path: Path) -> _Header:
    """Take the first line that names the most fields, by the delimiter that gives most cells."""
    ranked = []
    for skipped, line in enumerate(lines[:HEADER_WITHIN]):
        for delimiter in "\t,;|" if table_format(path) == "tsv" else ",;\t|":
            cells = line.strip().split(delimiter)
            fields = columns.named_in(cell.strip(' "') for cell in cells)
            if "text" in fields:
                quoted = all(cell.startswith('"') for cell in cells)
                rank = (len(fields), -skipped, len(cells))
                ranked.append((rank, _Header(skipped, delimiter, quoted)))
    if not ranked:
        raise AvgraphError(f"{path}: no header in the first {HEADER_WITHIN} lines. {CURE}")
    return max(ranked, key=lambda entry: entry[0])[1]


def _parse(lines: list[str], header: _Header, path: Path) -> list[_Record]:
    try:
        return list(_records(lines, header, path, quoting=True))
    except _Unmatched as error:
        if header.delimiter == "\t" and not header.quoted:  # often written with no quoting at all
            return list(_records(lines, header, path, quoting=False))
        if not header.quoted:
            raise
        first_error = error
    # R's write.table puts a backslash before a quotation mark, and leaves other backslashes alone.
    doubled = [line.replace('\\"', '""') for line in lines]
    try:
        return list(_records(doubled, header, path, quoting=True))
    except _Unmatched:
        raise first_error from None


def _records(lines: list[str], header: _Header, path: Path, quoting: bool) -> Iterator[_Record]:
    """Yield each row that is not empty."""
    dialect = csv.reader(
        [],
        delimiter=header.delimiter,
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    ).dialect
    reader = csv.reader(lines[header.skipped :], dialect)
    start = header.skipped
    try:
        for cells in reader:
            end = header.skipped + reader.line_num
            if "NA" in cells:
                # R's missing value is bare. csv hides that, so parse again with the name altered.
                altered = [line.replace('"NA"', '"name"') for line in lines[start:end]]
                twins = next(csv.reader(altered, dialect))
                cells = ["" if b == "NA" else a for a, b in zip(cells, twins, strict=True)]
            if any(cell.strip() for cell in cells):
                yield _Record(start + 1, cells, lines[start:end])
            start = end
    except csv.Error:
        raise _Unmatched(
            f"{path}, line {start + 1}: the quotes do not match. Put double quotes around the "
            "whole text, and double each one inside it."
        ) from None


def _has_row_names(records: list[_Record], header: _Header) -> bool:
    """R's write.table starts each row with a name of its own, which the header leaves out."""
    top, *rows = records
    if any(len(row.cells) != len(top.cells) + 1 for row in rows):
        return False
    names = {row.cells[0] for row in rows}
    if len(names) < len(rows) or not any(row.cells[-1] for row in rows):
        return False
    if header.quoted:
        return all(re.match(r'"[^"]*".("|NA|[-\d])', row.lines[0]) for row in rows)
    return header.delimiter == "\t" and all(name.isdigit() for name in names)


def _refuse_stray_quotes(records: list[_Record], columns: Columns, path: Path) -> None:
    """Where nothing was quoted, one text's quotation mark may pair with another's, rows below."""
    top, *rows = records
    places = columns.places(top.cells, f"{path}, line {top.number}")
    label = places.get("author", 0)
    least = max(places["text"], label) + 1
    for row in rows:
        first, *later = (line.split("\t") for line in row.lines if line.strip())
        if not later or any(len(cells) < max(least, 2) for cells in [first, *later]):
            continue
        names = [cells[label].strip() for cells in later]
        if not first[label].strip().isdigit():  # then a bare number is no author's id
            names = [name for name in names if not name.isdigit()]
        if not all(_LIST_MARK.fullmatch(name) for name in names):
            raise AvgraphError(
                f"{path}, line {row.number}: a quotation mark opens a text that runs over what "
                "look like other rows. If they are rows, put double quotes around that text, and "
                "double those inside it. If not, save the table as CSV."
            )
