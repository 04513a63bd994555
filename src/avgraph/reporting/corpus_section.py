"""The report's section on the corpus."""

import json
from pathlib import Path

import polars as pl

from avgraph.corpus import tables
from avgraph.reporting.report import Section
from avgraph.reporting.tabulation import Entry, Table

MOST_TYPES = 20


def corpus_section(table: Path, notes: Path, name: str) -> Section:
    columns = "author", pl.col("discourse_type").fill_null("unknown")
    words = pl.col("text").str.count_matches(r"\S+")
    documents = pl.concat(
        pl.DataFrame(group).select(*columns, words=words) for group in tables.groups(table)
    )
    types = documents.group_by("discourse_type").agg(
        pl.len(), pl.n_unique("author"), pl.median("words").cast(int)
    )
    rows: list[list[Entry]] = [
        list(row) for row in types.sort(-pl.col("len").cast(int), "discourse_type").rows()
    ]
    finding = f"{name}: {len(documents):,} texts by {documents['author'].n_unique():,} authors."
    paragraphs = []
    if name == "presidents":
        paragraphs.append(
            "Inaugural addresses (NLTK) and annual messages (the American Presidency Project). Era "
            "and speechwriters make this corpus a demonstration, not a benchmark."
        )
    caption = f"The commonest {len(rows[:MOST_TYPES])} of {len(rows):,} discourse types."
    header = ["Discourse type", "Texts", "Authors", "Median words"]
    by_type = Table("corpus", caption if rows[MOST_TYPES:] else "", header, rows[:MOST_TYPES])
    return Section("Corpus", paragraphs, json.loads(notes.read_bytes()), [by_type], finding=finding)
