"""The report's section on the Siamese paper and the saved model."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from avgraph.corpus.frames import read_frame
from avgraph.models.storage import model_kind
from avgraph.models.verifier_files import load_verifier
from avgraph.papers.siamese import figures
from avgraph.papers.siamese.convolution_names import UNWEIGHTED
from avgraph.papers.siamese.finding import finding
from avgraph.papers.siamese.grid import all_collapsed, best_run, describe, run_folder
from avgraph.papers.siamese.pairs import CAVEATS
from avgraph.papers.siamese.published_tables import cell_table, paper_tables
from avgraph.papers.siamese.settings import Cell, GridSettings, ReducedLabels, TrainingAxes
from avgraph.reporting.drawing import house_style
from avgraph.reporting.report import Section

LEARNT_CLASSES = (
    "The paper's tags are English. Here, classes learnt from the training texts stand in for them: "
    "F01 to F16 for frequent words, and E01 to E17 for the rest, by their endings. The example "
    "graphs are the paper's English one."
)


class VerificationFiles(NamedTuple):
    results: Path
    documents: Path
    pairs: Path
    notes: Path
    metrics: Path
    contrasts: Path
    predictions: Path
    losses: Path
    attention: Path
    own_nodes: list[Path]  # of the user's kinds of graph
    own_edges: list[Path]


@house_style()
def verification_section(files: VerificationFiles, settings: Mapping[str, Any]) -> Section:
    grid = GridSettings(**settings["grid"])
    pairs, scores, contrasts = map(read_frame, (files.pairs, files.metrics, files.contrasts))
    runs = scores.filter(split="test", metric="auc", diverged=False)
    paragraphs = [
        "This is the graph-based Siamese network of Martínez-Galicia et al. (2022). "
        "Read each score beside that of the constant answer, 0.501 for every pair. "
        f"Of {len(runs):,} tested runs, {runs['collapsed'].sum():,} collapsed to one answer.",
        f"The saved model is {_about(files.results / 'model', scores)}",
    ]
    if settings["language"] != "en":
        paragraphs.append(LEARNT_CLASSES)
    split_notes = json.loads(files.notes.read_bytes())
    authors = read_frame(files.documents, "doc_id", "author")
    results = paper_tables(pairs, authors, scores, grid, TrainingAxes(**settings["training"]))
    results.append(cell_table(contrasts, scores))
    caveat = " ".join(note for note in split_notes if note in CAVEATS.values())
    attention = read_frame(files.attention, "graph", "seed", "doc_id", "tag", "weight")
    predictions = read_frame(files.predictions, "cell", "seed", "split", "same", "probability")
    return Section(
        "Verification",
        paragraphs,
        split_notes + _unweighted_layers(files.results, scores),
        [replace(table, caveat=caveat) for table in results],
        [
            figures.attended_tags(figures.attention_by_tag(attention), scores, grid),
            figures.heat_map(scores, grid),
            figures.loss_curves(read_frame(files.losses), scores, grid),
            figures.roc_curves(predictions, scores, grid),
            *figures.example_graphs(ReducedLabels(**settings["reduced_labels"])),
            *map(figures.own_graph, files.own_nodes, files.own_edges),
        ],
        finding=f"{finding(pairs, scores, contrasts)} {caveat}".strip(),
    )


def _about(model: Path, scores: pl.DataFrame) -> str:
    if model_kind(model, "verifier", "siamese") == "verifier":
        return f"avgraph's own verifier. {replace(load_verifier(model), folder=None).about}"
    cell = best_run(scores)[0]
    which = "a collapsed run" if all_collapsed(scores) else "the grid's best cell by validation"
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
