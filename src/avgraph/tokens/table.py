"""The tokens table: written from the documents, and read back a text at a time."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from avgraph import tables
from avgraph.progress import track
from avgraph.tokens.tagging import TaggedText, Writing, tag_texts
from avgraph.tokens.tokenizer import Treatment

GROUP_TOKENS = 200_000


def write_tokens(documents: Path, treatment: Treatment, tokens: Path, lengths: Path) -> None:
    """Write the tokens in row groups of whole texts, and the number of tokens of each text."""
    rows = tables.read_rows(documents, "doc_id", "text")
    counts, waiting = [], []
    tagged = track(tag_texts((text for _, text in rows), treatment), "Tagging", len(rows))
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


def _as_table(doc_id: str, text: TaggedText) -> pa.Table:
    columns = {"doc_id": [doc_id] * len(text), "position": range(len(text))}
    fields = {"word": text.words, "tag": text.tags, "start": text.starts, "end": text.ends}
    return tables.from_columns(tables.TOKENS, columns | fields)


def read_tokens(tokens: Path) -> Iterator[tuple[str, TaggedText]]:
    """Yield each text that has a token, with its id."""
    with pq.ParquetFile(tokens) as file:
        for number in range(file.num_row_groups):
            group = file.read_row_group(number)
            columns = [group[name].to_numpy().tolist() for name in ("word", "tag", "start", "end")]
            starts = (group["position"].to_numpy() == 0).nonzero()[0].tolist()
            for start, end in zip(starts, [*starts[1:], len(group)], strict=True):
                yield group["doc_id"][start].as_py(), TaggedText(*(c[start:end] for c in columns))


def read_corpus_writings(documents: Path, tokens: Path, doc_ids: list[str]) -> list[Writing]:
    """Return these texts with their `plain` tokens."""
    wanted = set(doc_ids)
    texts = tables.read_column(documents, "text")
    tagged = {doc_id: text for doc_id, text in read_tokens(tokens) if doc_id in wanted}
    return [Writing(texts[doc_id], tagged[doc_id]) for doc_id in doc_ids]
