"""Each cell's interval over authors, and whether it differs from the best cell."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from scipy import stats

from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.corpus.frames import read_frame, with_sides
from avgraph.evidence.measures import pan_measures
from avgraph.evidence.resampling import author_weights, holm, with_interval
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.grid import best_run, run_folder

RESAMPLES = 300
METRICS = ("auc", "overall")


def contrast_cells(metrics: Path, pairs: Path, documents: Path, output: Path) -> None:
    tested = with_sides(read_frame(pairs).filter(split="test"), documents, "author")
    rows = _contrasts(metrics.parent, read_frame(metrics), tested) if len(tested) else ()
    tables.write_rows(output, schemas.CONTRASTS, rows)


def _contrasts(results: Path, metrics: pl.DataFrame, tested: pl.DataFrame) -> Iterator[tables.Row]:
    authors, same = tested.select("author_a", "author_b").to_numpy(), tested["same"].to_numpy()
    weights = author_weights(authors, same, RESAMPLES, np.random.default_rng(0))

    def resampled(cell: str, seed: int) -> list[list[float]]:
        run = read_frame(run_folder(results, cell, seed) / "predictions.parquet")
        answers = run.filter(split="test")["probability"].to_numpy()
        found = [pan_measures(same, answers, row) for row in weights]
        return [[measures[metric] for measures in found] for metric in METRICS]

    cells, seeds = metrics["cell"].unique(maintain_order=True).to_list(), metrics["seed"].unique()
    runs = np.array([[resampled(c, s) for s in seeds.sort()] for c in track(cells, "Resampling")])
    best = cells.index(best_run(metrics)[0])
    others = np.arange(len(cells)) != best
    for metric, draws in zip(METRICS, np.moveaxis(runs, 2, 0), strict=True):
        p = paired_p(draws, best, len(np.unique(authors)))
        corrected = np.ones(len(cells))
        corrected[others] = holm(p[others])
        means = draws.mean(1)
        for cell, values, *tests in zip(cells, means, p, corrected, strict=True):
            figures = *with_interval(values), *with_interval(values - means[best]), *tests
            yield cell, cells[best], metric, *figures


def paired_p(draws: np.ndarray, best: int, authors: int) -> np.ndarray:
    """Return two-sided p-values from [cells, seeds, 1 + resamples], by a t-test over authors.

    A difference's variance is that over resamples of authors, and that of each cell's seeds.
    """
    seeds, differences = draws.shape[1], draws.mean(1) - draws[best].mean(0)
    of_seeds = draws[:, :, 0].var(1, ddof=int(seeds > 1)) / seeds
    error = np.sqrt(differences[:, 1:].var(1, ddof=1) + of_seeds + of_seeds[best])
    return 2 * stats.t.sf(np.abs(differences[:, 0]) / error.clip(1e-12), max(authors - 1, 1))
