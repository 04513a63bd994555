"""Tables 1-4 of the Siamese paper, in its layout, for the corpus at hand."""

from itertools import product

import numpy as np
import polars as pl

from avgraph.evidence.measures import CONSTANT_ANSWER, PAN_MEASURES, pan_measures
from avgraph.papers.siamese.grid import best_run, values
from avgraph.papers.siamese.settings import Cell, GridSettings
from avgraph.reporting.tabulation import Entry, Number, Table

SPLITS = ("train", "validation", "test")
MEASURE_NAMES = dict(zip(PAN_MEASURES, ("AUC", "c@1", "F1", "F0.5u", "Brier"), strict=True))


def paper_tables(
    pairs: pl.DataFrame, documents: pl.DataFrame, metrics: pl.DataFrame, grid: GridSettings
) -> list[Table]:
    def score(cell: Cell, split: str = "test", metric: str = "overall") -> Number | None:
        return Number.over_seeds(values(metrics, cell, split, metric))

    def constant(split: str = "test", metric: str = "overall") -> Number | None:
        same = pairs.filter(split=split)["same"].to_numpy()
        answers = np.full(len(same), CONSTANT_ANSWER)
        return Number(100 * pan_measures(same, answers)[metric]) if len(same) else None

    seeds = f"mean ± standard deviation of {grid.seeds} seeds" if grid.seeds > 1 else "one seed"
    unit = (
        f"Scores are 100 x the mean of AUC, c@1, F1, F0.5u and Brier on the test pairs ({seeds})."
    )

    def with_constant(name: str, caption: str, header: list[str], rows: list[list[Entry]]) -> Table:
        last: list[Entry] = ["Constant answer", "any", *[constant()] * (len(header) - 2)]
        return Table(name, f"{caption} {unit}", header, [*rows, last])

    depths = with_constant(
        "table2",
        "Varying the convolution and the number of layers L.",
        ["Type", "Graph", *(f"L={layers}" for layers in grid.layers)],
        [
            [convolution, graph.capitalize()]
            + [score(Cell(graph=graph, convolution=convolution, layers=n)) for n in grid.layers]
            for convolution, graph in product(grid.convolutions, grid.graphs)
        ],
    )
    columns = list(product(grid.backbones, grid.class_layers))
    heads = with_constant(
        "table3",
        "Varying the layers of the pooling gate and of the classifier.",
        ["L_pool", "Graph", *(f"{b.convolution} L={b.layers} L_class={n}" for b, n in columns)],
        [
            [str(pool), graph.capitalize()]
            + [
                score(Cell(graph=graph, pool_layers=pool, class_layers=n, **backbone.model_dump()))
                for backbone, n in columns
            ]
            for pool, graph in product(grid.pool_layers, grid.graphs)
        ],
    )
    figures = [("test", "overall"), *(("test", m) for m in PAN_MEASURES), ("validation", "overall")]
    rows: list[list[Entry]] = [
        [
            f"{graph.capitalize()} graph",
            *(score(cell, *figure) for figure in figures),
            describe(cell),
        ]
        for graph in grid.graphs
        for cell, _ in [best_run(metrics, graph)]
    ]
    best = Table(
        "table4",
        f"The cell of each graph that scores best on the validation pairs. {unit}",
        ["Component", "Score", *MEASURE_NAMES.values(), "Validation", "Cell"],
        [*rows, ["Constant answer", *(constant(*figure) for figure in figures), "none"]],
    )
    return [_split_sizes(pairs, documents), depths, heads, best]


def describe(cell: Cell) -> str:
    return (
        f"{cell.convolution} L={cell.layers} L_pool={cell.pool_layers} L_class={cell.class_layers}"
    )


def _split_sizes(pairs: pl.DataFrame, documents: pl.DataFrame) -> Table:
    rows: list[list[Entry]] = []
    for split in SPLITS:
        part = pairs.filter(split=split)
        texts = documents.filter(pl.col("doc_id").is_in([*part["doc_a"], *part["doc_b"]]))
        counts = len(part), int(part["same"].sum()), len(texts), texts["author"].n_unique()
        rows.append([split.capitalize(), *counts])
    caption = "The pairs, same-author pairs, texts and authors of each split."
    return Table("table1", caption, ["Split", "Total", "Positive", "Texts", "Authors"], rows)
