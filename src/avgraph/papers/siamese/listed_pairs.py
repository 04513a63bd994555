"""A split that the user has fixed, as a table of pairs."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from avgraph.base.errors import AvgraphError, listing
from avgraph.corpus import tables
from avgraph.corpus.columns import plain_name
from avgraph.corpus.records import Document
from avgraph.papers.siamese.sampling import Pair
from avgraph.papers.siamese.settings import SPLITS

LAYOUT = (
    "Give a .csv, .jsonl or .parquet table with the column `split`, and either `id` for a PAN "
    "corpus's own pairs or `doc_a` and `doc_b`, as in splits/pairs.parquet."
)


def listed_pairs(table: Path, texts: list[Document], given_pairs: Path) -> dict[str, list[Pair]]:
    """Return each split's pairs as they are listed. The corpus says which are by one author."""
    authors = {text.doc_id: text.author for text in texts}
    given = tables.read_rows(given_pairs, "id", "doc_a", "doc_b", "same")
    by_id = {name: (a, b) for name, a, b, _ in given}
    truth = {frozenset((a, b)): same for _, a, b, same in given}
    chosen: dict[str, list[Pair]] = {name: [] for name in SPLITS}
    for number, (split, *names) in enumerate(_rows(table), start=1):
        where = f"Setting `split.pairs`: row {number} of {table}"
        if split.lower() not in chosen:
            raise AvgraphError(f"{where} has the split {split!r}. Write {listing(SPLITS)}.")
        a, b = names if len(names) == 2 else by_id.get(names[0], ("", ""))
        if a not in authors or b not in authors:
            raise AvgraphError(
                f"{where} names {' and '.join(map(repr, names))}, but the corpus has no such pair "
                "of usable texts. Check `corpus` and `min_tokens`, or remove the row."
            )
        same = truth.get(frozenset((a, b)), authors[a] == authors[b])
        chosen[split.lower()].append((a, b, same))
    for name in SPLITS[:2]:
        if len({same for _, _, same in chosen[name]}) < 2:
            raise AvgraphError(
                f"Setting `split.pairs`: the {name} pairs of {table} need one by one author, "
                "and one by two."
            )
    return chosen


def _rows(table: Path) -> Iterator[list[str]]:
    data = table.read_bytes()
    try:
        match table.suffix.lower():
            case ".parquet":
                frame = pl.read_parquet(data)
            case ".jsonl":
                frame = pl.read_ndjson(data.removeprefix(b"\xef\xbb\xbf"))
            case _:
                frame = pl.read_csv(data, infer_schema=False)
        frame = frame.rename(plain_name)
        sides = ["doc_a", "doc_b"] if "doc_a" in frame.columns else ["id"]
        frame = frame.select("split", *sides).cast(pl.String).fill_null("")
    except pl.exceptions.PolarsError as error:
        cause = str(error).splitlines()[0]
        raise AvgraphError(f"Setting `split.pairs`: {table} ({cause}). {LAYOUT}") from error
    rows = ([cell.strip() for cell in row] for row in frame.rows())
    return filter(any, rows)
