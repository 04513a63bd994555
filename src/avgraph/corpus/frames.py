"""Stage tables as polars frames."""

from pathlib import Path

import polars as pl

from avgraph.corpus import tables


def read_frame(path: Path, *columns: str) -> pl.DataFrame:
    return pl.DataFrame(tables.read_table(path, *columns))


def with_sides(pairs: pl.DataFrame, table: Path, column: str) -> pl.DataFrame:
    """Add COLUMN_a and COLUMN_b from a table with one row for each text."""
    values = read_frame(table, "doc_id", column)
    for side in "ab":
        renamed = values.rename({"doc_id": f"doc_{side}", column: f"{column}_{side}"})
        pairs = pairs.join(renamed, on=f"doc_{side}", maintain_order="left")
    return pairs
