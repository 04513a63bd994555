"""The Siamese paper's graph figures, and the figures of the grid's training runs."""

import json
import textwrap
from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator
from sklearn.metrics import roc_auc_score, roc_curve

from avgraph.corpus.frames import read_frame
from avgraph.papers.siamese.export import reduced_graph
from avgraph.papers.siamese.grid import best_run, describe, over_seeds, run_folder
from avgraph.papers.siamese.published_tables import collapse_note
from avgraph.papers.siamese.settings import Cell, GridSettings, ReducedLabels
from avgraph.reporting.drawing import BLUE, COLUMN, GREY, ORANGE, PAGE, Plate, new_figure
from avgraph.reporting.graph_figure import draw_graph
from avgraph.reporting.tabulation import COLLAPSED, DIVERGED

# From Martínez-Galicia et al. (2022), section 4.
EXAMPLE = "<nl>I am a Second year <course> student at <university>. I am interested."
PALE_TO_BLUE = LinearSegmentedColormap.from_list("scores", ["#ffffff", "#56b4e9"])


def example_graphs(labels: ReducedLabels) -> list[Plate]:
    caption = "The {} graph of the example in Martínez-Galicia et al. (2022): " + EXAMPLE
    return [
        Plate(
            f"graph_{kind}", caption.format(kind), draw_graph(reduced_graph(EXAMPLE, kind, reduced))
        )
        for kind, reduced in labels
    ]


def _marks(metrics: pl.DataFrame, cell: str) -> str:
    runs = over_seeds(metrics, cell, "test", "auc")
    return COLLAPSED * runs.collapsed + DIVERGED * runs.diverged if runs else ""


def loss_curves(results: Path, metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    figure = new_figure(max(COLUMN, PAGE / 3 * len(grid.graphs)), 2.8)
    panels = figure.subplots(1, len(grid.graphs), sharey=True, squeeze=False)[0]
    for axes, graph in zip(panels, grid.graphs, strict=True):
        cell, _ = best_run(metrics, graph=graph)
        for seed in metrics["seed"].unique().sort():
            run = run_folder(results, cell, seed)
            epochs, training, validation = read_frame(run / "losses.parquet")
            axes.plot(epochs, training, "-", color=BLUE)
            axes.plot(epochs, validation, "--", color=ORANGE)
            kept = json.loads((run / "settings.json").read_bytes())["best_epoch"]
            axes.plot(
                epochs.filter(epochs == kept), validation.filter(epochs == kept), "o", c=ORANGE
            )
        title = f"{graph.capitalize()}{_marks(metrics, cell)}\n{textwrap.fill(describe(cell), 32)}"
        axes.set_title(title, fontsize=8)
        axes.set_xlabel("Epoch")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    panels[0].set_ylabel("Binary cross entropy")
    keys = ["Training", "Validation", "Kept epoch"]
    figure.legend(panels[0].lines[:3], keys, loc="outside lower center", ncols=3, fontsize=8)
    caption = "The losses of each graph's best cell, with a line for each seed."
    return Plate("losses", caption + collapse_note(metrics), figure)


def heat_map(metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    cells = {(describe(cell), Cell.named(cell).graph): cell for cell in metrics["cell"]}
    names = list(dict.fromkeys(name for name, _ in cells))
    figure = new_figure(PAGE + max(len(grid.graphs) - 3, 0), 1.6 + 0.22 * len(names))
    panels = figure.subplots(1, 2, sharey=True)
    for axes, metric, title in zip(panels, ("overall", "auc"), ("Score", "AUC"), strict=True):
        found = [
            [over_seeds(metrics, cells[n, g], "test", metric) for g in grid.graphs] for n in names
        ]
        scores = np.array([[x and x.value for x in row] for row in found], float)
        picture = axes.pcolormesh(scores, cmap=PALE_TO_BLUE)
        for (row, column), score in np.ndenumerate(scores):
            marks = _marks(metrics, cells[names[row], grid.graphs[column]])
            text = f"{score:.1f}{marks}" if np.isfinite(score) else f"–{marks}"
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center")
        axes.set_xticks(np.arange(len(grid.graphs)) + 0.5, grid.graphs)
        axes.set_yticks(np.arange(len(names)) + 0.5, names)
        axes.set_ylim(len(names), 0)
        figure.colorbar(picture, ax=axes, location="top", label=title)
    return Plate("grid", f"Every cell's test scores, times 100.{collapse_note(metrics)}", figure)


def roc_curves(results: Path, metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    figure = new_figure(COLUMN, COLUMN)
    axes, rates = figure.subplots(), np.linspace(0, 1, 201)
    draw_roc(axes, {})
    for graph in grid.graphs:
        cell, _ = best_run(metrics, graph=graph)
        runs = (run_folder(results, cell, seed) for seed in metrics["seed"].unique().sort())
        tested = [read_frame(run / "predictions.parquet").filter(split="test") for run in runs]
        tested = [run for run in tested if (run["probability"] != 0.5).any()]  # did not diverge
        auc = over_seeds(metrics, cell, "test", "auc")
        if tested and tested[0]["same"].n_unique() == 2 and auc and auc.value is not None:
            curves = [np.interp(rates, *roc_curve(t["same"], t["probability"])[:2]) for t in tested]
            name = f"{graph.capitalize()} ({auc.value / 100:.3f}){_marks(metrics, cell)}"
            axes.plot(rates, np.mean(curves, axis=0), label=name)
    axes.legend(loc="lower right", title="AUC", fontsize=8)
    caption = "ROC curves of Table 4's cells on the test pairs, as means over seeds."
    return Plate("roc", caption + collapse_note(metrics), figure)


def draw_roc(axes: Axes, curves: dict[str, pl.DataFrame]) -> None:
    axes.plot([0, 1], [0, 1], ":", color=GREY, label="Chance")
    for name, pairs in curves.items():
        if pairs["same"].n_unique() == 2:
            sides = pairs["same"].to_numpy(), pairs["probability"].to_numpy()
            axes.plot(*roc_curve(*sides)[:2], label=f"{name} ({roc_auc_score(*sides):.3f})")
    axes.set(xlabel="False positive rate", ylabel="True positive rate", aspect="equal")
    axes.legend(loc="lower right", title="AUC", fontsize=8)
