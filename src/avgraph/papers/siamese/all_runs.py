"""Tables of all runs at once, which answer questions without parsing paths."""

import json
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow.parquet as pq

from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.corpus.frames import read_frame, with_sides
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.grid import run_folder
from avgraph.papers.siamese.threshold import Band


def gather_runs(
    metrics: Path, documents: Path, lengths: Path, predictions: Path, losses: Path
) -> None:
    """Write the predictions of all runs as one table, and their losses as another."""
    columns = "cell", "seed", "graph", "threshold", "margin"
    runs = read_frame(metrics, *columns).unique(maintain_order=True)
    pairs = read_frame(run_folder(metrics.parent, *runs.row(0)[:2]) / "predictions.parquet")
    for table, column in (documents, "author"), (documents, "discourse_type"), (lengths, "tokens"):
        pairs = with_sides(pairs, table, column)
    with (
        tables.writing(predictions, schemas.ALL_PREDICTIONS) as prediction_writer,
        tables.writing(losses, schemas.ALL_LOSSES) as loss_writer,
    ):
        for cell, seed, graph, threshold, margin in track(runs.rows(), "Gathering runs"):
            folder = run_folder(metrics.parent, cell, seed)
            run = {"cell": cell, "seed": seed, "graph": graph}
            answers = read_frame(folder / "predictions.parquet")["probability"]
            band = Band() if threshold is None else Band(threshold, margin)
            tuned = pl.Series("tuned_probability", band.apply(answers.to_numpy()))
            write_frame(prediction_writer, pairs.with_columns(answers, tuned), run)
            kept = json.loads((folder / "settings.json").read_bytes())["best_epoch"]
            epochs = read_frame(folder / "losses.parquet")
            write_frame(loss_writer, epochs.with_columns(kept=pl.col("epoch") == kept), run)


def write_frame(writer: pq.ParquetWriter, frame: pl.DataFrame, run: dict[str, Any]) -> None:
    """Add one run's rows to a table of many. `run` has the values that all of its rows share."""
    frame = frame.with_columns(pl.lit(value).alias(name) for name, value in run.items())
    tables.write_group(writer, frame.select(writer.schema.names).to_arrow().cast(writer.schema))
