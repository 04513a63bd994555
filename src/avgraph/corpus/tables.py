"""Reading and writing Parquet, and the tables that several stages share.

docs/tables.md explains each column.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from avgraph.base.files import replacing

TEXT, INTEGER, REAL, FLAG = pa.string(), pa.int32(), pa.float64(), pa.bool_()


def schema(**columns: pa.DataType) -> pa.Schema:
    return pa.schema(columns, metadata={"avgraph_format": "1"})


DOCUMENTS = schema(doc_id=TEXT, author=TEXT, discourse_type=TEXT, source=TEXT, text=TEXT)
ORIGINS = schema(doc_id=TEXT, corpus=TEXT, author=TEXT, origin=TEXT)
GIVEN_PAIRS = schema(corpus=TEXT, id=TEXT, doc_a=TEXT, doc_b=TEXT, same=FLAG)
PARTS = schema(doc_id=TEXT, split=TEXT)

TOKENS = schema(doc_id=TEXT, position=INTEGER, word=TEXT, tag=TEXT, start=INTEGER, end=INTEGER)
LENGTHS = schema(doc_id=TEXT, tokens=INTEGER)

LOSSES = schema(epoch=INTEGER, train_loss=REAL, validation_loss=REAL)


Row = tuple[Any, ...]


def write_rows(path: Path, layout: pa.Schema, rows: Iterable[Row]) -> None:
    with writing(path, layout) as writer:
        writer.write_table(from_rows(layout, rows))


def from_rows(layout: pa.Schema, rows: Iterable[Row]) -> pa.Table:
    columns = list(zip(*rows, strict=True)) or [() for _ in layout]
    return from_columns(layout, dict(zip(layout.names, columns, strict=True)))


def from_columns(layout: pa.Schema, columns: Mapping[str, Any]) -> pa.Table:
    return pa.table([pa.array(columns[field.name], field.type) for field in layout], schema=layout)


@contextmanager
def writing(path: Path, layout: pa.Schema) -> Iterator[pq.ParquetWriter]:
    """Write a table piece by piece. It appears at `path` once it is whole."""
    with replacing(path) as scratch, pq.ParquetWriter(scratch, layout, compression="zstd") as out:
        yield out


def read_table(path: Path, *columns: str) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(columns or None)


def read_rows(path: Path, *columns: str) -> list[Row]:
    table = read_table(path, *columns)
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def read_column(path: Path, column: str) -> dict[str, Any]:
    """Return each text's value, by its doc_id."""
    return {row[0]: row[1] for row in read_rows(path, "doc_id", column)}
