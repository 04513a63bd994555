"""The case commands' Parquet files, by arro3: pyarrow is too large for avgraph-skinny."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from arro3.core import Array, DataType, RecordBatch, RecordBatchReader, list_array
from arro3.io import read_parquet, write_parquet

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing
from avgraph.corpus.records import Document
from avgraph.text.cleaning import text_id

ROWS_AT_ONCE = 200
FOOTER_BYTES = 4000  # enough to hold a table's metadata
MOST_ROWS = 10_000  # the table is held in memory, at about 200 kB a row


def own_columns(path: Path) -> list[str]:
    """Return the columns of a table that avgraph wrote, and none for any other file."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - FOOTER_BYTES, 0))
        footer = file.read()
    if not (footer.endswith(b"PAR1") and b"avgraph_format" in footer):
        return []  # arro3 would panic at a file that is not Parquet
    return read_parquet(path).schema.names


def write_vectors(path: Path, documents: Sequence[Document], vectors: Iterable[np.ndarray]) -> None:
    if len(documents) > MOST_ROWS:
        raise AvgraphError(f"The limit is {MOST_ROWS:,} texts at a time. Split the corpus.")
    rows, batches = zip(documents, vectors, strict=True), []
    while some := list(islice(rows, ROWS_AT_ONCE)):
        values = np.stack([vector for _, vector in some])
        offsets = np.arange(len(some) + 1, dtype=np.int32) * values.shape[1]
        columns: dict[str, Any] = {
            "doc_id": Array([text_id(document.text) for document, _ in some], DataType.string()),
            "vector": list_array(Array.from_numpy(offsets), Array.from_numpy(values.ravel())),
            "origin": Array([document.origin for document, _ in some], DataType.string()),
        }
        batches.append(RecordBatch.from_pydict(columns))
    with _writing(path) as file:
        write_parquet(
            RecordBatchReader.from_batches(batches[0].schema, batches),
            file,
            dictionary_enabled=False,
            max_row_group_size=ROWS_AT_ONCE,
            key_value_metadata={"avgraph_format": "1", "avgraph_vectors": "1"},
        )


def write_columns(path: Path, columns: Mapping[str, Sequence[Any]]) -> None:
    """Each column is of text or of real numbers."""
    arrays: dict[str, Any] = {
        name: Array(list(x), DataType.float64() if isinstance(x[0], float) else DataType.string())
        for name, x in columns.items()
    }
    with _writing(path) as file:
        batch = RecordBatch.from_pydict(arrays)
        write_parquet(batch, file, key_value_metadata={"avgraph_format": "1"})


class _PatientFile(io.BufferedWriter):
    """arro3 panics when a write fails, as on a full disk. This keeps the error for later."""

    error: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            super().write(data)
        except OSError as error:
            self.error = error
        return len(data)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self.error = error


@contextmanager
def _writing(path: Path) -> Iterator[_PatientFile]:
    with replacing(path) as scratch:
        with _PatientFile(io.FileIO(scratch, "w")) as file:
            yield file
        if file.error:
            raise file.error
