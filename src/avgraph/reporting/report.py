"""report.html: one offline page, with a section for each target that has run on this corpus."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from avgraph import __version__
from avgraph.base.files import write_text
from avgraph.corpus import tables
from avgraph.reporting.drawing import Plate, rendered, save_figure
from avgraph.reporting.pages import fill
from avgraph.reporting.tabulation import Entry, Table, shown

SECTIONS = ("verification", "comparison", "benchmark", "attribution")
MOST_TYPES = 20


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str] = ()
    notes: Sequence[str] = ()
    tables: Sequence[Table] = ()
    plates: Sequence[Plate] = ()


def publish(section: Section, settings: Mapping[str, Any], output: Path) -> None:
    """Write a section's tables, figures and HTML."""
    results = output.parent.parent
    for table in section.tables:
        table.write(results / "tables")
    pictures = []
    for plate in section.plates:
        for form in ("png", "pdf"):
            save_figure(plate.figure, results / "figures" / f"{plate.name}.{form}")
        pictures.append((plate.caption, rendered(plate.figure)))
    write_text(output, _as_html(section, pictures, json.dumps(settings, indent=2)))


def join_report(
    corpus: str, documents: Path, notes: Path, requested: list[Path], output: Path
) -> None:
    """Write the report, with the requested sections and any others of the same corpus."""
    read_at = documents.stat().st_mtime  # an older section describes another corpus
    sections = [
        file.read_text("utf-8")
        for file in map(requested[0].with_stem, SECTIONS)
        if file in requested or (file.exists() and file.stat().st_mtime >= read_at)
    ]
    about = _as_html(_corpus_section(documents, notes, corpus))
    write_text(output, fill("report.html", sections=[about, *sections], version=__version__))


def _as_html(
    section: Section, pictures: Sequence[tuple[str, bytes]] = (), settings: str = ""
) -> str:
    return fill(
        "report.section.html", section=section, pictures=pictures, settings=settings, shown=shown
    )


def _corpus_section(table: Path, notes: Path, name: str) -> Section:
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
    paragraphs = [
        f"{name}: {len(documents):,} texts by {documents['author'].n_unique():,} authors."
    ]
    if name == "presidents":
        paragraphs.append(
            "Inaugural addresses (NLTK) and annual messages (the American Presidency Project). Era "
            "and speechwriters make this corpus a demonstration, not a benchmark."
        )
    caption = f"The commonest {len(rows[:MOST_TYPES])} of {len(rows):,} discourse types."
    header = ["Discourse type", "Texts", "Authors", "Median words"]
    by_type = Table("corpus", caption if rows[MOST_TYPES:] else "", header, rows[:MOST_TYPES])
    return Section("Corpus", paragraphs, json.loads(notes.read_bytes()), [by_type])
