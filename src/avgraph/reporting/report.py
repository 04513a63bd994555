"""report.html: one offline page, with a section for each target that has run on this corpus."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock

from avgraph import __version__
from avgraph.evaluation.frames import read_frame
from avgraph.files import write_text
from avgraph.reporting.drawing import Plate, save_figure
from avgraph.reporting.pages import fill
from avgraph.reporting.tabulation import Entry, Table, shown

SECTIONS = ("verification", "comparison", "attribution")
MOST_TYPES = 20


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str] = ()
    notes: Sequence[str] = ()
    tables: Sequence[Table] = ()
    plates: Sequence[Plate] = ()


def publish(section: Section, settings: Mapping[str, Any], output: Path) -> None:
    """Write a section's tables, figures and HTML, and put the report together anew."""
    results = output.parent.parent
    for table in section.tables:
        table.write(results / "tables")
    pictures = []
    for plate in section.plates:
        picture = save_figure(plate.figure, results / "figures" / f"{plate.name}.png")
        save_figure(plate.figure, results / "figures" / f"{plate.name}.pdf")
        pictures.append((plate.caption, picture))
    write_text(output, _as_html(section, pictures, json.dumps(settings, indent=2)))
    with FileLock(output.with_name(".lock")):
        # A section that is older than the documents describes another corpus.
        read_at = (results / "corpus" / "documents.parquet").stat().st_mtime
        files = [output.with_stem(name) for name in SECTIONS]
        current = [
            f.read_text("utf-8") for f in files if f.exists() and f.stat().st_mtime >= read_at
        ]
        sections = [_as_html(_corpus_section(results / "corpus", settings["corpus"])), *current]
        write_text(
            results / "report.html", fill("report.html", sections=sections, version=__version__)
        )


def _as_html(
    section: Section, pictures: Sequence[tuple[str, bytes]] = (), settings: str = ""
) -> str:
    return fill(
        "report.section.html", section=section, pictures=pictures, settings=settings, shown=shown
    )


def _corpus_section(folder: Path, name: str) -> Section:
    documents = read_frame(folder / "documents.parquet").select(
        "author",
        pl.col("discourse_type").fill_null("unknown"),
        words=pl.col("text").str.count_matches(r"\S+"),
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
    table = Table("corpus", caption if rows[MOST_TYPES:] else "", header, rows[:MOST_TYPES])
    return Section("Corpus", paragraphs, json.loads((folder / "notes.json").read_bytes()), [table])
