"""A user's Parquet table, as one file or in shards. arro3 reads it, which avgraph-skinny has."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from arro3.core import DataType
from arro3.io import read_parquet

from avgraph.base.errors import AvgraphError
from avgraph.corpus.columns import Columns, Rows
from avgraph.corpus.table_files import unpacked

_SERIAL = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}|\d+")
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"


def are_shards(files: Sequence[Path], folder: Path) -> bool:
    """Shards' names differ only in their numbers, so `train-0` and `test-0` are two tables."""
    patterns = set()
    for file in files:
        *above, name = file.relative_to(folder).parts
        keys = tuple(part.partition("=")[0] for part in above)
        patterns.add((keys, _SERIAL.sub("0", name)))
    return len(patterns) == 1 and files[0].suffix.lower() == ".parquet"


def shard_rows(files: Sequence[Path], folder: Path, columns: Columns) -> Rows:
    """A folder such as `author=Ann` holds a column that its shards leave out."""
    for file in files:
        above = [part.partition("=") for part in file.relative_to(folder).parts[:-1]]
        partition = {
            key: None if value == _NO_VALUE else unquote(value)
            for key, equals, value in above
            if equals
        }
        yield from parquet_rows(file, columns, partition)


def parquet_rows(path: Path, columns: Columns, partition: dict[str, Any] | None = None) -> Rows:
    try:
        for number, row in enumerate(_rows(path, columns, partition or {}), start=1):
            yield path, f"row {number}", row
    except (AvgraphError, PermissionError, MemoryError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # a panic in arro3's Rust is no Exception
        raise AvgraphError(f"{path} is damaged, or is not Parquet. Write it again.") from error


def _rows(path: Path, columns: Columns, partition: dict[str, Any]) -> Iterator[dict[str, Any]]:
    with unpacked(path) as file:
        batches = read_parquet(
            path if path.suffix.lower() == ".parquet" else io.BytesIO(file.read())
        )
    stored = batches.schema.names
    header = stored + [key for key in partition if key not in stored]
    lists = [
        name
        for name, kind in zip(stored, batches.schema.types, strict=True)
        if DataType.is_nested(kind)
    ]
    places = columns.places(header, str(path), lists)
    constant = {field: partition[header[n]] for field, n in places.items() if n >= len(stored)}
    for batch in batches:
        values = {
            field: batch.column(n).to_pylist() for field, n in places.items() if n < len(stored)
        }
        for row in zip(*values.values(), strict=True):
            yield dict(zip(values, row, strict=True)) | constant
