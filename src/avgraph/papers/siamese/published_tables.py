"""Tables 1-4 of the Siamese paper, in its layout, for the corpus at hand."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from avgraph.evidence.measures import CONSTANT_ANSWER, PAN_MEASURES, pan_measures
from avgraph.evidence.resampling import LEAST_AUTHORS
from avgraph.papers.siamese import paper_scores
from avgraph.papers.siamese.grid import all_collapsed, best_run, describe, over_seeds
from avgraph.papers.siamese.settings import SPLITS, Cell, GridSettings, TrainingAxes
from avgraph.reporting.tabulation import COLLAPSED, DIVERGED, Entry, Number, Table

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


def constant_score(pairs: pl.DataFrame, split: str = "test", metric: str = "overall") -> Entry:
    same = pairs.filter(split=split)["same"].to_numpy()
    answers = np.full(len(same), CONSTANT_ANSWER)
    return Number(100 * pan_measures(same, answers)[metric]) if len(same) else None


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
    unit = (
        f"{unit} ({seeds}). In bold is the cell that is best on the validation pairs. In brackets "
        f"are the paper's own scores, on {paper_scores.PAPERS_CORPUS}.{collapse_note(metrics)}"
    )

    constant = partial(constant_score, pairs)

    def best_of(cells: list[str]) -> str | None:
        own = metrics.filter(pl.col("cell").is_in(cells))
        return None if own.is_empty() or all_collapsed(own) else best_run(own)[0]

    def score(cell: str, best: str | None, published: float | None) -> Number | None:
        number = over_seeds(metrics, cell, "test", "overall")
        return number and number._replace(best=cell == best, published=published)

    def grid_table(
        name: str, caption: str, header: list[str], lines: list[Line], published: dict[Cell, float]
    ) -> Table:
        """Give each line a row for each combination of the training settings that are lists."""
        varied = len(endings) > 1
        best = best_of([c.name + e for (_, cells), e in product(lines, endings) for c in cells])
        rows: list[list[Entry]] = [
            [*labels, *[endings[ending]] * varied]
            + [score(cell.name + ending, best, published.get(cell)) for cell in cells]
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
        paper_scores.TABLE_2,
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
        paper_scores.TABLE_3,
    )
    winners = {graph: best_run(metrics, graph=graph)[0] for graph in grid.graphs}
    figures = [*(("test", m) for m in PAN_MEASURES), ("validation", "overall")]
    rows: list[list[Entry]] = [
        [
            f"{graph.capitalize()} graph",
            score(cell, best_of([*winners.values()]), paper_scores.TABLE_4.get(graph)),
            over_seeds(metrics, cell, "test", "overall", "tuned_value"),
            *(over_seeds(metrics, cell, *figure) for figure in figures),
            f"No best: all collapsed. This is {describe(cell)}"
            if all_collapsed(metrics, graph=graph)
            else describe(cell),
        ]
        for graph, cell in winners.items()
    ]
    rows.append(["Constant answer", constant(), None, *(constant(*f) for f in figures), "none"])
    best = Table(
        "table4",
        f"The cell of each graph that scores best on the validation pairs. {unit} Tuned is the "
        "score with a threshold and a band of non-answers, both chosen on the validation pairs.",
        ["Component", "Score", "Tuned", *MEASURE_NAMES.values(), "Validation", "Cell"],
        rows,
    )
    return [best, _split_sizes(pairs, documents), depths, *[heads] * bool(grid.backbones)]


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
        is_best = cell == found["best"]
        row.append(score._replace(collapsed=marks.collapsed, diverged=marks.diverged, best=is_best))
        if is_best:
            row += [None, None]
        else:
            row.append(number(found, "difference", "difference_low", "difference_high"))
            row.append(Number(found["holm_p"], 3))
    caption = (
        "Every cell's test scores, times 100, with 95% intervals over authors. Each is compared "
        "with the cell that is best on validation, which is in bold. The p-values "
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
