"""The report's section on the Siamese paper and the saved model."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from avgraph.corpus.frames import read_frame
from avgraph.models.storage import model_kind
from avgraph.models.verifier_files import load_verifier
from avgraph.papers.siamese import figures
from avgraph.papers.siamese.convolution_names import UNWEIGHTED
from avgraph.papers.siamese.grid import ALL_COLLAPSED, all_collapsed, best_run, describe, run_folder
from avgraph.papers.siamese.pairs import WITHIN_SOURCE
from avgraph.papers.siamese.published_tables import cell_table, paper_tables
from avgraph.papers.siamese.settings import Cell, GridSettings, ReducedLabels, TrainingAxes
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
    grid = GridSettings(**settings["grid"])
    scores = read_frame(metrics)
    runs = scores.filter(split="test", metric="auc", diverged=False)
    paragraphs = [
        f"The saved model is {_about(model, scores)}",
        "The tables are for the graph-based Siamese network of Martínez-Galicia et al. (2022). "
        "Read each score beside that of the constant answer, 0.501 for every pair. "
        f"Of {len(runs):,} tested runs, {runs['collapsed'].sum():,} collapsed to one answer.",
    ]
    if all_collapsed(scores):
        paragraphs.append(ALL_COLLAPSED)
    if settings["language"] != "en":
        paragraphs.append(LEARNT_CLASSES)
    split_notes = json.loads(notes.read_bytes())
    authors = read_frame(documents, "doc_id", "author")
    training = TrainingAxes(**settings["training"])
    results = paper_tables(read_frame(pairs), authors, scores, grid, training)
    results.append(cell_table(read_frame(contrasts), scores))
    caveat = " ".join(note for note in split_notes if note in WITHIN_SOURCE.values())
    return Section(
        "Verification",
        paragraphs,
        split_notes + _unweighted_layers(metrics.parent, scores),
        [replace(table, caveat=caveat) for table in results],
        [
            figures.heat_map(scores, grid),
            figures.loss_curves(metrics.parent, scores, grid),
            figures.roc_curves(metrics.parent, scores, grid),
            *figures.example_graphs(ReducedLabels(**settings["reduced_labels"])),
        ],
    )


def _about(model: Path, scores: pl.DataFrame) -> str:
    if model_kind(model, "verifier", "siamese") == "verifier":
        return f"avgraph's own verifier. {replace(load_verifier(model), folder=None).about}"
    cell = best_run(scores)[0]
    which = "a collapsed run" if all_collapsed(scores) else "the paper's best cell by validation"
    return f"{which}: {describe(cell)} on the {Cell.named(cell).graph} graph."


def _unweighted_layers(results: Path, scores: pl.DataFrame) -> list[str]:
    runs = scores.unique("convolution").sort("convolution")["convolution", "cell", "seed"]
    return [
        UNWEIGHTED.format(name)
        for name, cell, seed in runs.rows()
        if not json.loads((run_folder(results, cell, seed) / "settings.json").read_bytes())[
            "edge_weights"
        ]
    ]
