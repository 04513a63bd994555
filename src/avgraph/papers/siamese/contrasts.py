"""Each cell's interval over authors, and whether it differs from the best cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy import stats

from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.corpus.frames import read_frame, with_sides
from avgraph.evidence.measures import pan_measures
from avgraph.evidence.resampling import (
    holm,
    jackknife_weights,
    share_with_interval,
    variance,
    with_interval,
)
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.grid import all_collapsed, best_run

MOST_GROUPS = 100  # of authors, which are left out in turn
METRICS = ("auc", "overall")


def contrast_cells(
    metrics: Path, predictions: Sequence[Path], documents: Path, output: Path
) -> None:
    """Each of `predictions` lies at CELL/seedN/predictions.parquet."""
    scores = read_frame(metrics)
    sound = set(scores.filter(split="test", diverged=False)["cell", "seed"].rows())
    runs = defaultdict(list)
    for file in predictions:
        cell = file.parents[1].name
        if (cell, int(file.parent.name.removeprefix("seed"))) in sound:
            runs[cell].append(read_frame(file).filter(split="test"))
    best = None if all_collapsed(scores) else best_run(scores)[0]
    tables.write_rows(output, schemas.CONTRASTS, _contrasts(runs, best, documents) if runs else ())


def _contrasts(
    runs: dict[str, list[pl.DataFrame]], best: str | None, documents: Path
) -> Iterator[tables.Row]:
    tested = with_sides(next(iter(runs.values()))[0], documents, "author")
    same = tested["same"].to_numpy()
    weights = jackknife_weights(tested.select("author_a", "author_b").to_numpy(), same, MOST_GROUPS)
    measures = {
        cell: [
            [pan_measures(same, run["probability"].to_numpy(), w) for w in weights] for run in own
        ]
        for cell, own in track(runs.items(), "Leaving out authors")
    }
    for metric in METRICS:
        values = {
            cell: np.array([[found[metric] for found in run] for run in own])
            for cell, own in measures.items()
        }
        tests = _tests(values, best) if best and len(weights) > 1 else {}
        for cell, own in values.items():
            means = own.mean(0)
            difference = with_interval(means - values[best].mean(0)) if best else (None,) * 3
            p_values = tests.get(cell, (None, None))
            yield cell, best, metric, *share_with_interval(means), *difference, *p_values


def _tests(values: dict[str, np.ndarray], best: str) -> dict[str, tuple[float, float]]:
    """Return each cell's p-value against the best one, before and after Holm's correction."""
    p = {cell: paired_p(own, values[best]) for cell, own in values.items() if cell != best}
    corrected = holm(np.array(list(p.values())))
    return {best: (1, 1)} | {c: (p[c], x) for c, x in zip(p, corrected.tolist(), strict=True)}


def paired_p(first: np.ndarray, second: np.ndarray) -> float:
    """Return the two-sided p-value of a t-test over authors. Each cell is [seeds, 1 + groups].

    The difference's variance is that over authors, and that of each cell's seeds.
    """
    differences = first.mean(0) - second.mean(0)
    of_seeds = sum(x[:, 0].var(ddof=1) / len(x) for x in (first, second) if len(x) > 1)
    error = max(np.sqrt(variance(differences) + of_seeds), 1e-12)
    return float(2 * stats.t.sf(abs(differences[0]) / error, len(differences) - 2))
