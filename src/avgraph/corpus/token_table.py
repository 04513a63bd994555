"""The tokens table: written from the documents, and read back a text at a time."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from avgraph.base.progress import track
from avgraph.base.shards import batches
from avgraph.corpus import tables
from avgraph.lang.language import Language
from avgraph.lang.tokens import Tokens

GROUP_CHARACTERS = 1_000_000


def write_tokens(
    texts: Iterable[tuple[str, str]], language: Language, tokens: Path, lengths: Path
) -> None:
    """Write the tokens of each (doc_id, text) in row groups of whole texts, and their numbers."""
    counts: list[tables.Row] = []
    with tables.writing(tokens, tables.TOKENS) as writer:
        for batch in batches(track(texts, "Tagging"), lambda row: len(row[1]), GROUP_CHARACTERS):
            ids, tagged = [i for i, _ in batch], list(language.annotate(t for _, t in batch))
            counts += zip(ids, map(len, tagged), strict=True)
            tables.write_group(writer, token_table(ids, tagged))
    tables.write_rows(lengths, tables.LENGTHS, counts)


def write_opening_lengths(
    texts: Iterable[tuple[str, str]], language: Language, enough: int, lengths: Path
) -> None:
    """Write each text's number of tokens, counted only up to `enough`."""

    def length(text: str) -> int:
        opening = language.count_tokens(text[: 20 * enough])
        return min(opening if opening > enough + 2 else language.count_tokens(text), enough)

    rows = ((doc_id, length(text)) for doc_id, text in track(texts, "Measuring"))
    tables.write_rows(lengths, tables.LENGTHS, rows)


def token_table(ids: Sequence[str], texts: Sequence[Tokens]) -> pa.Table:
    def joined(field: str) -> list[Any]:
        return list(chain.from_iterable(map(attrgetter(field), texts)))

    owners = np.repeat(np.arange(len(texts)), np.array(list(map(len, texts)), int))
    columns = {name: joined(f"{name}s") for name in ("word", "tag", "start", "end")}
    positions = np.arange(len(owners)) - np.searchsorted(owners, owners)
    doc_ids = pa.chunked_array([pa.array(ids, tables.TEXT).take(owners)])
    return tables.from_columns(tables.TOKENS, columns | {"doc_id": doc_ids, "position": positions})


def read_tokens(
    tokens: Path, texts: Mapping[str, str] | None = None
) -> Iterator[tuple[str, Tokens]]:
    """Yield each text that has a token, with its id. Without `texts`, its `text` is empty."""
    for group in tables.groups(tokens, only=texts):
        columns = [group[name].to_numpy().tolist() for name in ("word", "tag", "start", "end")]
        columns[:2] = (list(map(sys.intern, strings)) for strings in columns[:2])
        starts = (group["position"].to_numpy() == 0).nonzero()[0].tolist()
        for start, end in pairwise([*starts, len(group)]):
            doc_id = group["doc_id"][start].as_py()
            text = texts[doc_id] if texts else ""
            yield doc_id, Tokens(text, *(column[start:end] for column in columns))


def tokens_of(texts: Mapping[str, str], tokens: Path) -> list[Tokens]:
    """Return the tokens of these texts, which are given by their ids, in the same order."""
    found = dict(read_tokens(tokens, texts))
    return [found[doc_id] for doc_id in texts]
