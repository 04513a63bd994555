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
    for (split,), part in predictions.group_by("split", maintain_order=True):
        answers = part["probability"].to_numpy()
        collapsed = min((answers > 0.5).mean(), (answers < 0.5).mean()) < LEAST_MINORITY
        for metric, value in pan_measures(part["same"].to_numpy(), answers).items():
            found = {"split": split, "metric": metric, "collapsed": bool(collapsed)}
            yield identity | found | {"value": None if record["diverged"] else value}


def over_seeds(metrics: pl.DataFrame, cell: str, split: str, metric: str) -> Number | None:
    rows = metrics.filter(cell=cell, split=split, metric=metric)
    if rows.is_empty():
        return None
    sound = rows.drop_nulls("value")
    number = Number.over_seeds(sound["value"]) or Number(None)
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


def run_folder(results: Path, cell: str, seed: int) -> Path:
    return results / "runs" / cell / f"seed{seed}"


def describe(name: str) -> str:
    """Put a cell's name, but for its graph, in the paper's notation."""
    cell = Cell.named(name)
    depths = f"L={cell.layers} L_pool={cell.pool_layers} L_class={cell.class_layers}"
    return " ".join([cell.convolution, depths, *changes_in(name)])
