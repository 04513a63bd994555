"""The report's section on the Siamese paper and the saved model."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from avgraph.corpus.frames import read_frame
from avgraph.models.storage import model_kind
from avgraph.models.verifier_files import load_verifier
from avgraph.papers.siamese import figures
from avgraph.papers.siamese.grid import best_run
from avgraph.papers.siamese.published_tables import describe, paper_tables
from avgraph.papers.siamese.settings import GridSettings, ReducedLabels
from avgraph.reporting.report import Section


def verification_section(
    documents: Path,
    pairs: Path,
    notes: Path,
    metrics: Path,
    model: Path,
    settings: Mapping[str, Any],
) -> Section:
    grid, scores = GridSettings(**settings["grid"]), read_frame(metrics)
    if model_kind(model, "verifier", "siamese") == "verifier":
        about = f"avgraph's own verifier. {load_verifier(model).record.summary()}"
    else:
        cell = best_run(scores)[0]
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
            figures.heat_map(scores, grid),
            figures.loss_curves(metrics.parent, scores, grid),
            figures.roc_curves(metrics.parent, scores, grid),
            *figures.example_graphs(ReducedLabels(**settings["reduced_labels"])),
        ],
    )
