"""The Siamese paper's graph figures, and the figures of the grid's training runs."""

from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from sklearn.metrics import roc_auc_score, roc_curve

from avgraph.corpus.frames import read_frame
from avgraph.papers.siamese.export import reduced_graph
from avgraph.papers.siamese.grid import best_run, run_folder, values
from avgraph.papers.siamese.published_tables import describe
from avgraph.papers.siamese.settings import GridSettings, ReducedLabels
from avgraph.reporting.drawing import BLUE, GREY, ORANGE, Plate, new_figure
from avgraph.reporting.graph_figure import draw_graph

# From Martínez-Galicia et al. (2022), section 4.
EXAMPLE = "<nl>I am a Second year <course> student at <university>. I am interested."


def example_graphs(labels: ReducedLabels) -> list[Plate]:
    caption = "The {} graph of the example in Martínez-Galicia et al. (2022): " + EXAMPLE
    return [
        Plate(
            f"graph_{kind}", caption.format(kind), draw_graph(reduced_graph(EXAMPLE, kind, reduced))
        )
        for kind, reduced in labels
    ]


def loss_curves(results: Path, metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    figure = new_figure(3.4 * len(grid.graphs), 3)
    panels = figure.subplots(1, len(grid.graphs), sharey=True, squeeze=False)[0]
    for axes, graph in zip(panels, grid.graphs, strict=True):
        cell, _ = best_run(metrics, graph)
        for seed in metrics["seed"].unique().sort():
            losses = read_frame(run_folder(results, cell, seed) / "losses.parquet")
            axes.plot(losses["epoch"], losses["train_loss"], color=BLUE)
            axes.plot(losses["epoch"], losses["validation_loss"], color=ORANGE)
            kept, _, lowest = losses.sort("validation_loss").row(0)
            axes.plot(kept, lowest, "o", color=ORANGE)
        axes.set(title=f"{graph.capitalize()}: {describe(cell)}", xlabel="Epoch")
        axes.title.set_fontsize(9)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    panels[0].set_ylabel("Binary cross entropy")
    panels[0].legend(["Training", "Validation", "Kept epoch"])
    return Plate(
        "losses", "The losses of each graph's best cell, with a line for each seed.", figure
    )


def heat_map(metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    cells = {(describe(cell), cell.graph): cell for cell in grid.cells()}
    names = list(dict.fromkeys(name for name, _ in cells))
    figure = new_figure(4 + 1.5 * len(grid.graphs), 1 + 0.25 * len(names))
    panels = figure.subplots(1, 2, sharey=True)
    for axes, metric, title in zip(
        panels, ("overall", "auc"), ("Mean of five", "AUC"), strict=True
    ):
        means = [
            [values(metrics, cells[n, g], "test", metric).mean() for g in grid.graphs]
            for n in names
        ]
        scores = 100 * np.array(means, dtype=float)
        axes.imshow(scores, cmap="viridis", aspect="auto", alpha=0.45)
        for (row, column), score in np.ndenumerate(scores):
            text = f"{score:.1f}" if np.isfinite(score) else "–"
            axes.text(column, row, text, ha="center", va="center")
        axes.set_xticks(range(len(grid.graphs)), grid.graphs)
        axes.set_yticks(range(len(names)), names)
        axes.set_title(title)
    return Plate("grid", "Every cell's test score, times 100. Yellow is higher.", figure)


def roc_curves(results: Path, metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    figure = new_figure(4.6, 4.4)
    curves = {}
    for graph in grid.graphs:
        run = run_folder(results, *best_run(metrics, graph))
        predictions = read_frame(run / "predictions.parquet")
        curves[graph.capitalize()] = predictions.filter(split="test")
    draw_roc(figure.subplots(), curves)
    return Plate(
        "roc", "ROC curves on the test pairs, of each graph's best run by validation.", figure
    )


def draw_roc(axes: Axes, curves: dict[str, pl.DataFrame]) -> None:
    axes.plot([0, 1], [0, 1], ":", color=GREY, label="Chance")
    for name, pairs in curves.items():
        if pairs["same"].n_unique() == 2:
            sides = pairs["same"].to_numpy(), pairs["probability"].to_numpy()
            axes.plot(*roc_curve(*sides)[:2], label=f"{name} ({roc_auc_score(*sides):.3f})")
    axes.set(xlabel="False positive rate", ylabel="True positive rate", aspect="equal")
    axes.legend(loc="lower right", title="AUC", fontsize=8)
