"""The Parquet tables that stages exchange. docs/tables.md explains each column."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from avgraph.files import replacing

TEXT, INTEGER, REAL, FLAG = pa.string(), pa.int32(), pa.float64(), pa.bool_()


def _schema(**columns: pa.DataType) -> pa.Schema:
    return pa.schema(columns, metadata={"avgraph_format": "1"})


DOCUMENTS = _schema(doc_id=TEXT, author=TEXT, discourse_type=TEXT, source=TEXT, text=TEXT)
ORIGINS = _schema(doc_id=TEXT, corpus=TEXT, author=TEXT, origin=TEXT)
GIVEN_PAIRS = _schema(corpus=TEXT, id=TEXT, doc_a=TEXT, doc_b=TEXT, same=FLAG)
PAIRS = _schema(split=TEXT, doc_a=TEXT, doc_b=TEXT, same=FLAG)
PARTS = _schema(doc_id=TEXT, split=TEXT)

TOKENS = _schema(doc_id=TEXT, position=INTEGER, word=TEXT, tag=TEXT, start=INTEGER, end=INTEGER)
LENGTHS = _schema(doc_id=TEXT, tokens=INTEGER)
NODES = _schema(doc_id=TEXT, node=INTEGER, word=TEXT, tag=TEXT, count=INTEGER)
EDGES = _schema(doc_id=TEXT, source=INTEGER, target=INTEGER, count=INTEGER, weight=REAL)

LOSSES = _schema(epoch=INTEGER, train_loss=REAL, validation_loss=REAL)
PREDICTIONS = _schema(split=TEXT, doc_a=TEXT, doc_b=TEXT, same=FLAG, probability=REAL)
METRICS = _schema(
    graph=TEXT,
    convolution=TEXT,
    layers=INTEGER,
    pool_layers=INTEGER,
    class_layers=INTEGER,
    seed=pa.int64(),
    split=TEXT,
    metric=TEXT,
    value=REAL,
)
FOLDS = _schema(doc_id=TEXT, fold=INTEGER)
FOLD_PAIRS = _schema(fold=INTEGER, doc_a=TEXT, doc_b=TEXT, same=FLAG)
ESTIMATES = _schema(
    pairs=TEXT, method=TEXT, minus=TEXT, metric=TEXT, value=REAL, low=REAL, high=REAL
)
COMPARED = _schema(
    method=TEXT,
    fold=INTEGER,
    doc_a=TEXT,
    doc_b=TEXT,
    same=FLAG,
    probability=REAL,
    log10_lr=REAL,
    seconds=REAL,
)

PARSES = _schema(
    doc_id=TEXT,
    sentence=INTEGER,
    position=INTEGER,
    word=TEXT,
    tag=TEXT,
    head=INTEGER,
    relation=TEXT,
    length=INTEGER,
    frequency_band=INTEGER,
    start=INTEGER,
    end=INTEGER,
)
SENTENCE_VECTORS = _schema(doc_id=TEXT, sentence=INTEGER, vector=pa.list_(pa.float32()))
AUTHOR_SCORES = _schema(split=TEXT, doc_id=TEXT, author=TEXT, score=REAL)
ATTENTION = _schema(doc_id=TEXT, sentence=INTEGER, text=TEXT, weights=pa.list_(REAL))
AUTHOR_METRICS = _schema(method=TEXT, seed=pa.int64(), split=TEXT, metric=TEXT, value=REAL)

Row = tuple[Any, ...]


def write_rows(path: Path, schema: pa.Schema, rows: Iterable[Row]) -> None:
    with writing(path, schema) as writer:
        writer.write_table(from_rows(schema, rows))


def from_rows(schema: pa.Schema, rows: Iterable[Row]) -> pa.Table:
    columns = list(zip(*rows, strict=True)) or [() for _ in schema]
    return from_columns(schema, dict(zip(schema.names, columns, strict=True)))


def from_columns(schema: pa.Schema, columns: Mapping[str, Any]) -> pa.Table:
    return pa.table([pa.array(columns[field.name], field.type) for field in schema], schema=schema)


@contextmanager
def writing(path: Path, schema: pa.Schema) -> Iterator[pq.ParquetWriter]:
    """Write a table piece by piece. It appears at `path` once it is whole."""
    with replacing(path) as scratch, pq.ParquetWriter(scratch, schema, compression="zstd") as out:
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
