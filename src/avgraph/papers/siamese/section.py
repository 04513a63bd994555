"""The report's section on the Siamese paper and the saved model."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from avgraph.corpus.frames import read_frame
from avgraph.models.storage import model_kind
from avgraph.models.verifier_files import load_verifier
from avgraph.papers.siamese import figures
from avgraph.papers.siamese.grid import best_run, describe
from avgraph.papers.siamese.published_tables import cell_table, paper_tables
from avgraph.papers.siamese.settings import Cell, GridSettings, ReducedLabels
from avgraph.reporting.drawing import house_style
from avgraph.reporting.report import Section

LEARNT_CLASSES = (
    "The paper's tags are English. Here, classes learnt from the training texts stand in for them: "
    "F01 to F16 for frequent words, and E01 to E17 for the rest, by their endings. The example "
    "graphs are the paper's English one."
)


@house_style()
def verification_section(
    documents: Path,
    pairs: Path,
    notes: Path,
    metrics: Path,
    contrasts: Path,
    model: Path,
    settings: Mapping[str, Any],
) -> Section:
    grid, scores = GridSettings(**settings["grid"]), read_frame(metrics)
    if model_kind(model, "verifier", "siamese") == "verifier":
        about = f"avgraph's own verifier. {replace(load_verifier(model), folder=None).about}"
    else:
        cell = best_run(scores)[0]
        graph = Cell.named(cell).graph
        about = f"the paper's best cell by validation: {describe(cell)} on the {graph} graph."
    runs = scores.filter(split="test", metric="auc")
    authors = read_frame(documents, "doc_id", "author")
    return Section(
        "Verification",
        [
            f"The saved model is {about}",
            "The tables are for the graph-based Siamese network of Martínez-Galicia et al. (2022). "
            "Read each score beside that of the constant answer, 0.501 for every pair. "
            f"Of {len(runs):,} tested runs, {runs['collapsed'].sum():,} collapsed to one answer.",
            *[LEARNT_CLASSES] * (settings["language"] != "en"),
        ],
        json.loads(notes.read_bytes()),
        [
            *paper_tables(read_frame(pairs), authors, scores, grid),
            cell_table(read_frame(contrasts), scores),
        ],
        [
            figures.heat_map(scores, grid),
            figures.loss_curves(metrics.parent, scores, grid),
            figures.roc_curves(metrics.parent, scores, grid),
            *figures.example_graphs(ReducedLabels(**settings["reduced_labels"])),
        ],
    )
