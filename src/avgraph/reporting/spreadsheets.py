"""CSV in which users' text stays text."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from avgraph.base.files import write_text


def inert(text: str) -> str:
    """Drop control characters, and keep a spreadsheet from taking text for a formula."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line


def write_csv(path: Path, rows: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    text = io.StringIO()
    cells = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(cells)
    write_text(path, text.getvalue())
