"""Every metric of every run of the paper's grid, and the choice among cells."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa

from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.corpus.frames import read_frame
from avgraph.evidence.measures import pan_measures
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.settings import Cell, TrainingSettings, changes_in
from avgraph.papers.siamese.threshold import Band
from avgraph.reporting.tabulation import Number

LEAST_MINORITY = 0.01  # a run that gives either answer more seldom than this has collapsed
ALL_COLLAPSED = "Every run collapsed to one answer, so none is best. Train for more epochs."


def score_runs(runs: Iterable[Path], output: Path) -> None:
    tables.write_rows(output, schemas.METRICS, measured(runs).rows())


def measured(runs: Iterable[Path]) -> pl.DataFrame:
    rows = [row for run in track(list(runs), "Scoring") for row in _metrics(run)]
    return pl.DataFrame(pa.Table.from_pylist(rows, schemas.METRICS))


def _metrics(run: Path) -> Iterator[dict[str, Any]]:
    record = json.loads((run / "settings.json").read_bytes())
    identity = record["cell"] | TrainingSettings(**record["training"]).flat()
    identity |= {"cell": run.parent.name, "seed": record["seed"], "diverged": record["diverged"]}
    predictions = read_frame(run / "predictions.parquet")
    validation = predictions.filter(split="validation")
    band = Band.tuned(validation["same"].to_numpy(), validation["probability"].to_numpy())
    for (split,), part in predictions.group_by("split", maintain_order=True):
        same, answers = part["same"].to_numpy(), part["probability"].to_numpy()
        collapsed = min((answers > 0.5).mean(), (answers < 0.5).mean()) < LEAST_MINORITY
        tuned = pan_measures(same, band.apply(answers))
        for metric, value in pan_measures(same, answers).items():
            found = {"split": split, "metric": metric, "collapsed": bool(collapsed)}
            values = {"value": value, "tuned_value": tuned[metric], **band._asdict()}
            yield identity | found | ({} if record["diverged"] else values)


def over_seeds(
    metrics: pl.DataFrame, cell: str, split: str, metric: str, column: str = "value"
) -> Number | None:
    rows = metrics.filter(cell=cell, split=split, metric=metric)
    if rows.is_empty():
        return None
    sound = rows.drop_nulls(column)
    number = Number.over_seeds(sound[column]) or Number(None)
    return number._replace(collapsed=int(sound["collapsed"].sum()), diverged=len(rows) - len(sound))


def all_collapsed(metrics: pl.DataFrame, **where: str) -> bool:
    """If so, `best_run` has nothing to choose among, and its run must not be called the best."""
    return bool(metrics.filter(split="validation", **where)["collapsed"].all())


def best_run(metrics: pl.DataFrame, **where: str) -> tuple[str, int]:
    """Choose on validation pairs: the cell by its mean over seeds, then the best of its seeds.

    One answer to every pair can score well, so fewer collapsed runs come before a higher score.
    """
    rows = metrics.filter(split="validation", metric="overall", **where)
    by_cell = pl.mean("collapsed").over("cell"), -pl.mean("value").over("cell"), "cell"
    ranked = rows.sort(*by_cell, "collapsed", -pl.col("value"), "seed", nulls_last=True)
    return ranked["cell", "seed"].row(0)


def rivals(metrics: pl.DataFrame, **where: str) -> list[str]:
    """Return the other cells that validation cannot tell from the best one.

    Their mean is within two standard errors of its own, by the seeds' variance over all cells.
    """
    best, _ = best_run(metrics, **where)
    rows = metrics.filter(split="validation", metric="overall", diverged=False, **where)
    cells = rows.group_by("cell", maintain_order=True).agg(
        mean=pl.mean("value"), variance=pl.var("value") / pl.len()
    )
    gap = pl.col("mean").filter(pl.col("cell") == best).first() - pl.col("mean")
    is_close = gap <= 2 * (2 * pl.mean("variance")).sqrt()
    return cells.filter(is_close, pl.col("cell") != best)["cell"].to_list()


def run_folder(results: Path, cell: str, seed: int) -> Path:
    return results / "runs" / cell / f"seed{seed}"


def describe(name: str) -> str:
    """Put a cell's name, but for its graph, in the paper's notation."""
    cell = Cell.named(name)
    depths = f"L={cell.layers} L_pool={cell.pool_layers} L_class={cell.class_layers}"
    return " ".join([cell.convolution, depths, *changes_in(name)])
