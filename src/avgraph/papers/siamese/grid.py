"""Every metric of every run of the paper's grid, and the choice among cells."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl

from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.corpus.frames import read_frame
from avgraph.evidence.measures import pan_measures
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.settings import Cell

CELL_COLUMNS = schemas.METRICS.names[:5]


def score_runs(runs: Iterable[Path], output: Path) -> None:
    rows = (row for run in track(list(runs), "Scoring") for row in _metrics(run))
    tables.write_rows(output, schemas.METRICS, rows)


def _metrics(run: Path) -> Iterator[tables.Row]:
    record = json.loads((run / "settings.json").read_bytes())
    identity = *(record["cell"][column] for column in CELL_COLUMNS), record["seed"]
    predictions = read_frame(run / "predictions.parquet")
    for (split,), part in predictions.group_by("split", maintain_order=True):
        measures = pan_measures(part["same"].to_numpy(), part["probability"].to_numpy())
        yield from ((*identity, split, name, value) for name, value in measures.items())


def values(metrics: pl.DataFrame, cell: Cell, split: str, metric: str = "overall") -> pl.Series:
    """Return one value for each seed."""
    return metrics.filter(split=split, metric=metric, **cell.model_dump())["value"]


def best_run(metrics: pl.DataFrame, graph: str | None = None) -> tuple[Cell, int]:
    """Choose on validation pairs: the cell by its mean over seeds, then the best of its seeds."""
    best = (
        (metrics.filter(graph=graph) if graph else metrics)
        .filter(split="validation", metric="overall")
        .with_columns(cell_mean=pl.mean("value").over(CELL_COLUMNS))
        .sort(-pl.col("cell_mean"), *CELL_COLUMNS, -pl.col("value"), "seed")
        .row(0, named=True)
    )
    return Cell(**{column: best[column] for column in CELL_COLUMNS}), best["seed"]


def run_folder(results: Path, cell: Cell, seed: int) -> Path:
    return results / "runs" / cell.name / f"seed{seed}"
