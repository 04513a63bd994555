"""The tokens table: written from the documents, and read back a text at a time."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.lang.language import Language
from avgraph.lang.tokens import Tokens

GROUP_TOKENS = 200_000


def write_tokens(documents: Path, language: Language, tokens: Path, lengths: Path) -> None:
    """Write the tokens in row groups of whole texts, and the number of tokens of each text."""
    rows = tables.read_rows(documents, "doc_id", "text")
    counts, waiting = [], []
    tagged = track(language.annotate(text for _, text in rows), "Tagging", len(rows))
    with tables.writing(tokens, tables.TOKENS) as writer:
        size = 0
        for (doc_id, _), text in zip(rows, tagged, strict=True):
            counts.append((doc_id, len(text)))
            waiting.append(_as_table(doc_id, text))
            size += len(text)
            if size and (size >= GROUP_TOKENS or len(counts) == len(rows)):
                writer.write_table(pa.concat_tables(waiting), row_group_size=size)
                waiting, size = [], 0
    tables.write_rows(lengths, tables.LENGTHS, counts)


def _as_table(doc_id: str, text: Tokens) -> pa.Table:
    columns = {"doc_id": [doc_id] * len(text), "position": range(len(text))}
    fields = {"word": text.words, "tag": text.tags, "start": text.starts, "end": text.ends}
    return tables.from_columns(tables.TOKENS, columns | fields)


def read_tokens(
    tokens: Path, texts: Mapping[str, str] | None = None
) -> Iterator[tuple[str, Tokens]]:
    """Yield each text that has a token, with its id. Without `texts`, its `text` is empty."""
    with pq.ParquetFile(tokens) as file:
        for number in range(file.num_row_groups):
            group = file.read_row_group(number)
            columns = [group[name].to_numpy().tolist() for name in ("word", "tag", "start", "end")]
            columns[:2] = (list(map(sys.intern, strings)) for strings in columns[:2])
            starts = (group["position"].to_numpy() == 0).nonzero()[0].tolist()
            for start, end in zip(starts, [*starts[1:], len(group)], strict=True):
                doc_id = group["doc_id"][start].as_py()
                if texts is None or doc_id in texts:
                    text = texts[doc_id] if texts else ""
                    yield doc_id, Tokens(text, *(column[start:end] for column in columns))


def tokens_of(texts: Mapping[str, str], tokens: Path) -> list[Tokens]:
    """Return the tokens of these texts, which are given by their ids, in the same order."""
    found = dict(read_tokens(tokens, texts))
    return [found[doc_id] for doc_id in texts]
