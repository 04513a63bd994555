"""Reading and writing Parquet, and the tables that several stages share.

docs/tables.md explains each column.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing
from avgraph.base.progress import track
from avgraph.base.shards import WHOLE, Shard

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
    def column(values: Any, kind: pa.DataType) -> Any:
        return values if isinstance(values, pa.ChunkedArray) else pa.array(values, kind)

    return pa.table([column(columns[field.name], field.type) for field in layout], schema=layout)


@contextmanager
def writing(path: Path, layout: pa.Schema) -> Iterator[pq.ParquetWriter]:
    """Write a table piece by piece. It appears at `path` once it is whole."""
    with replacing(path) as scratch, pq.ParquetWriter(scratch, layout, compression="zstd") as out:
        yield out


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with pq.ParquetFile(path) as file:
            yield file
    except (pa.ArrowException, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise AvgraphError(
            f"{path} is damaged, or is not Parquet. Write it again, or if the workflow wrote it, "
            "delete it and run again."
        ) from error


def read_table(path: Path, *columns: str) -> pa.Table:
    with _opened(path) as file:
        return file.read(columns or None)


def groups(
    path: Path, *columns: str, only: Collection[str] | None = None, shard: Shard = WHOLE
) -> Iterator[pa.Table]:
    """Yield a table's row groups: those of one shard, and in them the rows of `only` these ids."""
    ids = None if only is None else pa.array(list(only), TEXT)
    with _opened(path) as file:
        for number in shard.of(file.num_row_groups):
            group = file.read_row_group(number, columns or None)
            yield group if ids is None else group.filter(pc.is_in(group["doc_id"], ids))


def join_tables(parts: Sequence[Path], output: Path) -> None:
    with writing(output, pq.read_schema(parts[0])) as writer:
        for part in track(parts, "Joining shards"):
            for group in groups(part):
                write_group(writer, group)


def write_group(writer: pq.ParquetWriter, group: pa.Table) -> None:
    """Write one row group, however large, so that no text is divided between two."""
    if len(group):
        writer.write_table(group, row_group_size=len(group))


def read_rows(path: Path, *columns: str) -> list[Row]:
    table = read_table(path, *columns)
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def read_column(path: Path, column: str) -> dict[str, Any]:
    """Return each text's value, by its doc_id."""
    return {row[0]: row[1] for row in read_rows(path, "doc_id", column)}
