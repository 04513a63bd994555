"""Tables 1-4 of the Siamese paper, in its layout, for the corpus at hand."""

from itertools import product
from typing import Any

import numpy as np
import polars as pl

from avgraph.evidence.measures import CONSTANT_ANSWER, PAN_MEASURES, pan_measures
from avgraph.evidence.resampling import LEAST_AUTHORS
from avgraph.papers.siamese.grid import all_collapsed, best_run, describe, over_seeds
from avgraph.papers.siamese.settings import Cell, GridSettings, TrainingAxes
from avgraph.reporting.tabulation import COLLAPSED, DIVERGED, Entry, Number, Table

SPLITS = ("train", "validation", "test")
MEASURE_NAMES = dict(zip(PAN_MEASURES, ("AUC", "c@1", "F1", "F0.5u", "Brier"), strict=True))
COLLAPSE_NOTE = (
    f"Each {COLLAPSED} is a run that collapsed: it gave one answer to nearly every pair."
)
DIVERGENCE_NOTE = f"Each {DIVERGED} is a run that diverged, and has no score."
Line = tuple[tuple[str, str], list[Cell]]  # of a grid table: its two labels, and its cells


def collapse_note(metrics: pl.DataFrame) -> str:
    """Explain the marks that these runs have."""
    collapsed = f" {COLLAPSE_NOTE}" if metrics.filter(diverged=False)["collapsed"].any() else ""
    return collapsed + (f" {DIVERGENCE_NOTE}" if metrics["diverged"].any() else "")


def paper_tables(
    pairs: pl.DataFrame,
    documents: pl.DataFrame,
    metrics: pl.DataFrame,
    grid: GridSettings,
    training: TrainingAxes,
) -> list[Table]:
    endings = {
        ending: " ".join(f"{key}={variant.flat()[key]}" for key in training.axes())
        for ending, variant in training.variants().items()
    }
    unit = "Scores are 100 x the mean of AUC, c@1, F1, F0.5u and Brier on the test pairs"
    seeds = f"mean ± standard deviation of {grid.seeds} seeds" if grid.seeds > 1 else "one seed"
    unit = f"{unit} ({seeds}).{collapse_note(metrics)}"

    def constant(split: str = "test", metric: str = "overall") -> Number | None:
        same = pairs.filter(split=split)["same"].to_numpy()
        answers = np.full(len(same), CONSTANT_ANSWER)
        return Number(100 * pan_measures(same, answers)[metric]) if len(same) else None

    def grid_table(name: str, caption: str, header: list[str], lines: list[Line]) -> Table:
        """Give each line a row for each combination of the training settings that are lists."""
        varied = len(endings) > 1
        rows: list[list[Entry]] = [
            [*labels, *[endings[ending]] * varied]
            + [over_seeds(metrics, cell.name + ending, "test", "overall") for cell in cells]
            for (labels, cells), ending in product(lines, endings)
        ]
        rows.append(["Constant answer", *["any"] * (1 + varied), *[constant()] * len(header[2:])])
        header = [*header[:2], *["Training"] * varied, *header[2:]]
        return Table(name, f"{caption} {unit}", header, rows)

    depths = grid_table(
        "table2",
        "Varying the convolution and the number of layers L.",
        ["Type", "Graph", *(f"L={layers}" for layers in grid.layers)],
        [
            (
                (convolution, graph.capitalize()),
                [Cell(graph=graph, convolution=convolution, layers=n) for n in grid.layers],
            )
            for convolution, graph in product(grid.convolutions, grid.graphs)
        ],
    )
    columns = list(product(grid.backbones, grid.class_layers))
    heads = grid_table(
        "table3",
        "Varying the layers of the pooling gate and of the classifier.",
        ["L_pool", "Graph", *(f"{b.convolution} L={b.layers} L_class={n}" for b, n in columns)],
        [
            (
                (str(pool), graph.capitalize()),
                [
                    Cell(graph=graph, pool_layers=pool, class_layers=n, **dict(b))
                    for b, n in columns
                ],
            )
            for pool, graph in product(grid.pool_layers, grid.graphs)
        ],
    )
    figures = [("test", "overall"), *(("test", m) for m in PAN_MEASURES), ("validation", "overall")]
    rows: list[list[Entry]] = [
        [
            f"{graph.capitalize()} graph",
            *(over_seeds(metrics, cell, *figure) for figure in figures),
            f"No best: all collapsed. This is {describe(cell)}"
            if all_collapsed(metrics, graph=graph)
            else describe(cell),
        ]
        for graph in grid.graphs
        for cell, _ in [best_run(metrics, graph=graph)]
    ]
    best = Table(
        "table4",
        f"The cell of each graph that scores best on the validation pairs. {unit}",
        ["Component", "Score", *MEASURE_NAMES.values(), "Validation", "Cell"],
        [*rows, ["Constant answer", *(constant(*figure) for figure in figures), "none"]],
    )
    return [_split_sizes(pairs, documents), depths, heads, best]


def cell_table(contrasts: pl.DataFrame, metrics: pl.DataFrame) -> Table:
    def percent(value: float | None) -> float | None:
        return value and 100 * value

    def number(found: dict[str, Any], value: str, low: str, high: str) -> Number:
        interval = percent(found[low]), percent(found[high])
        return Number(percent(found[value]), 1, interval=interval)

    rows: dict[str, list[Entry]] = {}
    for found in contrasts.sort("metric", -pl.col("value")).rows(named=True):
        cell = found["cell"]
        row = rows.setdefault(cell, [cell])
        marks = over_seeds(metrics, cell, "test", "auc") or Number(None)
        score = number(found, "value", "low", "high")
        row.append(score._replace(collapsed=marks.collapsed, diverged=marks.diverged))
        if cell == found["best"]:
            row += [None, None]
        else:
            row.append(number(found, "difference", "difference_low", "difference_high"))
            row.append(Number(found["holm_p"], 3))
    caption = (
        "Every cell's test scores, times 100, with 95% intervals over authors. Each is compared "
        "with the cell that is best on validation, which has no difference or p. The p-values "
        "allow for authors and seeds, and are corrected by Holm's method."
    )
    if len(contrasts) and contrasts["low"].is_null().all():
        caption += f" With under {LEAST_AUTHORS} test authors, intervals and p-values are withheld."
    header = [f"{m}{part}" for m in ("AUC", "Score") for part in ("", " minus best", " p")]
    return Table("cells", caption + collapse_note(metrics), ["Cell", *header], list(rows.values()))


def _split_sizes(pairs: pl.DataFrame, documents: pl.DataFrame) -> Table:
    rows: list[list[Entry]] = []
    for split in SPLITS:
        part = pairs.filter(split=split)
        texts = documents.filter(pl.col("doc_id").is_in([*part["doc_a"], *part["doc_b"]]))
        counts = len(part), int(part["same"].sum()), len(texts), texts["author"].n_unique()
        rows.append([split.capitalize(), *counts])
    caption = "The pairs, same-author pairs, texts and authors of each split."
    return Table("table1", caption, ["Split", "Total", "Positive", "Texts", "Authors"], rows)
