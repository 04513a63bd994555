"""A table with one document a row: JSON Lines, CSV, TSV or Parquet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_whole
from avgraph.corpus.json_lines import read_objects
from avgraph.corpus.records import Corpus, Document, Store
from avgraph.text.cleaning import clean_label, clean_text
from avgraph.text.formats.plain import decode

TABLE_SUFFIXES = (".jsonl", ".csv", ".tsv", ".parquet")
_LABELS = ("author", "discourse_type", "source")
_HEADER_WITHIN = 30  # lines

Rows = Iterator[tuple[str, dict[str, Any]]]


def read_document_table(path: Path, store: Store) -> Corpus:
    reader = {".jsonl": _json_rows, ".parquet": _parquet_rows}.get(path.suffix.lower(), _text_rows)
    corpus = Corpus()
    for place, row in reader(path):
        where = f"{path}, {place}"
        if "text" not in row:
            raise AvgraphError(f"{where}: there is no `text`. Each row needs `author` and `text`.")
        text = clean_text("" if row["text"] is None else row["text"], where)
        labels = [clean_label(row.get(name), where) for name in _LABELS]
        if text or any(labels):
            corpus.documents.append(Document(store(text), f"{path.name}, {place}", *labels))
    return corpus


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def _columns(names: Iterable[str], where: str) -> list[str]:
    columns = [_plain(name) for name in names]
    for column in ("text", *_LABELS):
        if columns.count(column) > 1:
            raise AvgraphError(f"{where}: two columns are named `{column}`. Rename one of them.")
    return columns


def _json_rows(path: Path) -> Rows:
    for number, row in read_objects(path):
        columns = _columns(row, f"{path}, line {number}")
        yield f"line {number}", dict(zip(columns, row.values(), strict=True))


def _parquet_rows(path: Path) -> Rows:
    require_whole("pyarrow", f"Reading {path}")
    from avgraph.corpus.tables import groups

    def rows() -> Iterator[dict[str, Any]]:
        for group in groups(path):
            named = group.rename_columns(_columns(group.column_names, str(path)))
            yield from named.select(
                [c for c in named.column_names if c in ("text", *_LABELS)]
            ).to_pylist()

    try:
        yield from ((f"row {number}", row) for number, row in enumerate(rows(), start=1))
    except (ValueError, OverflowError) as error:  # values that Python cannot hold
        raise AvgraphError(f"{path} is damaged, or is not Parquet. Write it again.") from error


def _text_rows(path: Path) -> Rows:
    lines = list(io.StringIO(decode(path.read_bytes(), path), newline=None))
    csv.field_size_limit(2**31 - 1)
    skipped, delimiter = _find_header(lines, path)
    try:
        records = list(_records(lines, skipped, delimiter, quoted=True))
    except ValueError as error:
        if delimiter != "\t":
            raise AvgraphError(f"{path}, {error}") from None
        # Tab-separated files are often written with no quoting at all.
        records = list(_records(lines, skipped, delimiter, quoted=False))
    (header_line, header), *rows = records
    for number, cells in rows if delimiter == "\t" else ():
        if any(re.search(r"\n[^\t\n]+\t\S", cell) for cell in cells):
            raise AvgraphError(
                f"{path}, line {number}: a quotation mark opens a text that runs over what look "
                "like other rows. Put double quotes around that text, and double those inside it."
            )
    columns = _columns(header, f"{path}, line {header_line}")
    width = max(place for place, column in enumerate(columns, start=1) if column)
    for number, cells in rows:
        if any(cell.strip() for cell in cells[width:]):
            raise AvgraphError(
                f"{path}, line {number}: there are more cells than the header's {width}. "
                f"Put double quotes around each text that contains {delimiter!r}."
            )
        if [_plain(cell) for cell in cells[:width]] != columns[:width]:  # joined files repeat it
            yield f"line {number}", dict(zip(columns, cells, strict=False))


def _find_header(lines: list[str], path: Path) -> tuple[int, str]:
    """Return how many lines stand above the header, and the header's delimiter."""
    headers = [
        (-len(names & set(_LABELS)), skipped, -len(names), delimiter)
        for skipped, line in enumerate(islice(lines, _HEADER_WITHIN))
        for delimiter in ("\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|")
        if "text" in (names := {_plain(cell.strip(' "\n')) for cell in line.split(delimiter)})
    ]
    if not headers:
        raise AvgraphError(
            f"{path}: no header in the first {_HEADER_WITHIN} lines. "
            "Name the columns `author` and `text`."
        )
    _, skipped, _, delimiter = min(headers, key=lambda header: header[:3])
    return skipped, delimiter


def _records(
    lines: list[str], skipped: int, delimiter: str, quoted: bool
) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row that is not empty, with the line on which it starts."""
    reader = csv.reader(
        islice(lines, skipped, None),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    start = skipped + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield start, cells
            start = skipped + reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"line {start}: the quotes do not match. Put double quotes around the whole text, "
            "and double each one inside it."
        ) from None
