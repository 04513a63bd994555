"""The Siamese paper's graph figures, and the figures of the grid's training runs."""

import textwrap
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from sklearn.metrics import roc_auc_score, roc_curve

from avgraph.corpus import tables
from avgraph.papers.siamese.export import as_network, reduced_graph
from avgraph.papers.siamese.grid import best_run, describe, over_seeds
from avgraph.papers.siamese.published_tables import collapse_note
from avgraph.papers.siamese.settings import Cell, GridSettings, ReducedLabels
from avgraph.reporting.drawing import BLUE, COLUMN, GREY, ORANGE, PAGE, Plate, new_figure
from avgraph.reporting.graph_figure import draw_graph
from avgraph.reporting.tabulation import COLLAPSED, DIVERGED

# From Martínez-Galicia et al. (2022), section 4.
EXAMPLE = "<nl>I am a Second year <course> student at <university>. I am interested."
PALE_TO_BLUE = LinearSegmentedColormap.from_list("scores", ["#ffffff", "#56b4e9"])
MOST_TAGS = 10


def example_graphs(labels: ReducedLabels) -> list[Plate]:
    caption = "The {} graph of the paper's example. Its text is: " + EXAMPLE
    return [
        Plate(
            f"graph_{kind}", caption.format(kind), draw_graph(reduced_graph(EXAMPLE, kind, reduced))
        )
        for kind, reduced in labels
    ]


def own_graph(nodes: Path, edges: Path) -> Plate:
    """Draw a text of the corpus, since a user's kind may need a parser for any other."""
    kind, first = nodes.parent.name, next(tables.groups(nodes, "doc_id"))["doc_id"][0].as_py()

    def rows(table: Path, *columns: str) -> list[tables.Row]:
        groups = tables.groups(table, "doc_id", *columns, only=[first])
        return next((pl.DataFrame(group).drop("doc_id").rows() for group in groups), [])

    links = rows(edges, "source", "target", "count", "weight")
    graph = as_network(kind, rows(nodes, "word", "tag", "count"), links)
    return Plate(f"graph_{kind}", f"The {kind} graph of the text {first}.", draw_graph(graph))


def _marks(metrics: pl.DataFrame, cell: str) -> str:
    runs = over_seeds(metrics, cell, "test", "auc")
    return COLLAPSED * runs.collapsed + DIVERGED * runs.diverged if runs else ""


def _panels(grid: GridSettings, height: float, **options: Any) -> tuple[Figure, list[Axes]]:
    figure = new_figure(max(COLUMN, PAGE / 3 * len(grid.graphs)), height)
    return figure, list(figure.subplots(1, len(grid.graphs), squeeze=False, **options)[0])


def attention_by_tag(attention: pl.DataFrame) -> pl.DataFrame:
    """Return each tag's mean share of a text's attention and of its nodes, in each run."""
    run = "graph", "seed"
    return (
        attention.with_columns(nodes=1 / pl.len().over(*run, "doc_id"))
        .group_by(*run, "tag", maintain_order=True)
        .agg(pl.sum("weight", "nodes"))
        .with_columns(pl.col("weight", "nodes") / pl.sum("nodes").over(*run))
    )


def attended_tags(shares: pl.DataFrame, metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    figure, panels = _panels(grid, 3.2)
    keys: dict[str, Any] = {}
    for axes, graph in zip(panels, grid.graphs, strict=True):
        seeds = shares.filter(graph=graph).with_columns(pl.col("weight", "nodes") * 100)
        means = seeds.group_by("tag").agg(pl.mean("weight", "nodes"))
        means = means.sort("weight", "tag", descending=True).head(MOST_TAGS).with_row_index("row")
        seeds = seeds.join(means["tag", "row"], on="tag").sort("row", "seed")
        keys["Attention"] = axes.barh(means["row"], means["weight"], color=PALE_TO_BLUE(1.0))
        keys["One seed"] = axes.scatter(seeds["weight"], seeds["row"], 7, BLUE)
        keys["If all nodes had the same"] = axes.scatter(
            means["nodes"], means["row"], 90, ORANGE, marker="|"
        )
        axes.set_yticks(means["row"], means["tag"])
        axes.invert_yaxis()
        marks = _marks(metrics, best_run(metrics, graph=graph)[0])
        axes.set(title=graph.capitalize() + marks, xlabel="Attention (%)")
    figure.legend(keys.values(), keys, loc="outside lower center", ncols=3, fontsize=8)
    caption = (
        "The tags that each graph's best cell attends to most. These are means over the "
        "validation and test texts. A tag's share is that of all its nodes together."
    )
    return Plate("attended_tags", caption + collapse_note(metrics), figure)


def loss_curves(losses: pl.DataFrame, metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    figure, panels = _panels(grid, 2.8, sharey=True)
    for axes, graph in zip(panels, grid.graphs, strict=True):
        cell, _ = best_run(metrics, graph=graph)
        for seed in metrics["seed"].unique().sort():
            run = losses.filter(cell=cell, seed=seed)
            axes.plot(*run["epoch", "train_loss"], "-", color=BLUE)
            axes.plot(*run["epoch", "validation_loss"], "--", color=ORANGE)
            axes.plot(*run.filter("kept")["epoch", "validation_loss"], "o", color=ORANGE)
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


def roc_curves(predictions: pl.DataFrame, metrics: pl.DataFrame, grid: GridSettings) -> Plate:
    figure = new_figure(COLUMN, COLUMN)
    axes, rates = figure.subplots(), np.linspace(0, 1, 201)
    draw_roc(axes, {})
    for graph in grid.graphs:
        cell, _ = best_run(metrics, graph=graph)
        tested = predictions.filter(cell=cell, split="test").partition_by("seed")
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
