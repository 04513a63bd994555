"""The report's section on the Siamese paper and the saved model."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from avgraph.evaluation.frames import read_frame
from avgraph.reporting import paper_figures
from avgraph.reporting.paper_tables import describe, paper_tables
from avgraph.reporting.report import Section
from avgraph.settings import Cell, GridSettings, ReducedLabels
from avgraph.verifier.record import TrackRecord


def verification_section(
    documents: Path,
    pairs: Path,
    notes: Path,
    metrics: Path,
    model: Path,
    settings: Mapping[str, Any],
) -> Section:
    grid, scores = GridSettings(**settings["grid"]), read_frame(metrics)
    saved = json.loads((model / "model.json").read_bytes())
    if saved["kind"] == "verifier":
        about = f"avgraph's own verifier. {TrackRecord(**saved['verifier']['record']).summary()}"
    else:
        cell = Cell(**saved["description"]["cell"])
        about = f"the paper's best cell by validation: {describe(cell)} on the {cell.graph} graph."
    return Section(
        "Verification",
        [
            f"The saved model is {about}",
            "The tables are for the graph-based Siamese network of Martínez-Galicia et al. (2022). "
            "Read each score beside that of the constant answer, 0.501 for every pair.",
        ],
        json.loads(notes.read_bytes()),
        paper_tables(read_frame(pairs), read_frame(documents), scores, grid),
        [
            paper_figures.heat_map(scores, grid),
            paper_figures.loss_curves(metrics.parent, scores, grid),
            paper_figures.roc_curves(metrics.parent, scores, grid),
            *paper_figures.example_graphs(ReducedLabels(**settings["reduced_labels"])),
        ],
    )
