"""The report's section on attribution."""

import json
from pathlib import Path
from typing import NamedTuple

import polars as pl

from avgraph.corpus.frames import read_frame
from avgraph.papers.poster import figures
from avgraph.papers.poster.published_tables import attribution_finding, attribution_tables
from avgraph.papers.poster.scoring import predicted_authors
from avgraph.papers.poster.settings import AttributionSettings
from avgraph.reporting.drawing import house_style
from avgraph.reporting.report import Section


class AttributionFiles(NamedTuple):
    documents: Path
    split: Path
    notes: Path
    parses: list[Path]
    metrics: Path
    masked: Path
    tested: Path
    attention: Path


@house_style()
def attribution_section(files: AttributionFiles, settings: AttributionSettings) -> Section:
    metrics, splits = read_frame(files.metrics), read_frame(files.split)["split"]
    sizes = ", ".join(
        f"{(splits == name).sum():,} {name}" for name in ("train", "validation", "test")
    )
    parses: pl.DataFrame = next(filter(len, map(read_frame, files.parses)))
    return Section(
        "Attribution",
        [f"The syntactic graph network of Zhang and Erlebacher. Texts: {sizes}."],
        json.loads(files.notes.read_bytes()),
        attribution_tables(metrics, json.loads(files.masked.read_bytes()), settings),
        [
            figures.ablations(metrics),
            figures.confusions(predicted_authors(files.tested, files.documents, files.split)),
            figures.dependency_tree(parses),
            figures.attention(read_frame(files.attention)),
        ],
        finding=attribution_finding(metrics, int((splits == "test").sum())),
    )
