import polars as pl

from avgraph.corpus import tables
from avgraph.papers.siamese.grid import best_run
from avgraph.papers.siamese.schemas import METRICS


def test_the_best_cell_is_chosen_by_its_mean_on_validation():
    scores = {2: (0.9, 0.1, 1.0), 4: (0.55, 0.6, 0.0)}  # two seeds on validation, then test
    rows = [
        ("short", "LEConv", layers, 2, 2, seed, split, "overall", value)
        for layers, values in scores.items()
        for seed, split, value in zip(
            (0, 1, 0), ("validation", "validation", "test"), values, strict=True
        )
    ]
    cell, seed = best_run(pl.DataFrame(tables.from_rows(METRICS, rows)))
    assert (cell.layers, seed) == (4, 1)
