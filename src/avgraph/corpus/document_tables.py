"""A table with one document a row: JSON Lines, CSV, TSV, Excel or Parquet."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from avgraph.base.errors import AvgraphError, listing
from avgraph.base.progress import track
from avgraph.corpus.columns import LABELS, Columns, Rows
from avgraph.corpus.delimited import delimited_rows
from avgraph.corpus.json_lines import read_objects
from avgraph.corpus.records import Corpus, Document, Store
from avgraph.corpus.table_files import table_format
from avgraph.text.cleaning import clean_label, clean_text


def read_document_table(path: Path, store: Store, own_names: Mapping[str, str]) -> Corpus:
    columns = Columns(own_names)
    documents = _documents(_rows(path, columns), path.parent, store)
    return Corpus(documents, notes=columns.notes(path))


def read_table_folder(
    folder: Path, tables: Sequence[Path], store: Store, own_names: Mapping[str, str]
) -> Corpus:
    """Read a folder that holds one table, whole or in Parquet shards."""
    from avgraph.corpus.parquet_rows import are_shards, shard_rows

    if are_shards(tables, folder):
        columns = Columns(own_names)
        documents = _documents(shard_rows(tables, folder, columns), folder, store)
        return Corpus(documents, notes=columns.notes(folder))
    if len(tables) > 1:
        names = listing(table.relative_to(folder).as_posix() for table in tables)
        raise AvgraphError(f"{folder} holds several tables ({names}). Name one, by its path.")
    return read_document_table(tables[0], store, own_names)


def _documents(rows: Rows, folder: Path, store: Store) -> list[Document]:
    documents = []
    name_of = lru_cache(lambda file: file.relative_to(folder).as_posix())
    for file, place, row in track(rows, "Reading"):
        where = f"{file}, {place}"
        text = clean_text("" if row["text"] is None else row["text"], where)
        labels = [clean_label(row.get(name), where) for name in LABELS]
        if text or any(labels):
            documents.append(Document(store(text), f"{name_of(file)}, {place}", *labels))
    return documents


def _rows(path: Path, columns: Columns) -> Rows:
    # The libraries are imported here, so that only their own files wait for them.
    match table_format(path):
        case "jsonl":
            return _json_rows(path, columns)
        case "parquet":
            from avgraph.corpus.parquet_rows import parquet_rows

            return parquet_rows(path, columns)
        case "excel":
            from avgraph.corpus.workbooks import workbook_rows

            return workbook_rows(path, columns)
        case _:
            return delimited_rows(path, columns)


def _json_rows(path: Path, columns: Columns) -> Rows:
    for number, row in read_objects(path):
        lists = [key for key, value in row.items() if isinstance(value, list | dict)]
        places = columns.places(list(row), f"{path}, line {number}", lists)
        values = list(row.values())
        yield path, f"line {number}", {field: values[place] for field, place in places.items()}
