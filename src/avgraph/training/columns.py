"""Trials as columns, and in Parquet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from avgraph.corpus import tables

Trial = dict[str, Any]  # its measures, `same`, `condition`, and `reference` if it has a cohort
Columns = dict[str, np.ndarray]


def as_columns(trials: Sequence[Trial]) -> Columns:
    """A trial without a cohort has the reference "", and zeros for the cohort's measures."""
    blanks = {name: type(value)() for trial in trials for name, value in trial.items()}
    blanks["reference"] = ""
    return {name: np.array([t.get(name, blank) for t in trials]) for name, blank in blanks.items()}


def where(trials: Columns, rows: np.ndarray) -> Columns:
    return {name: column[rows] for name, column in trials.items()}


def write_trials(trials: Sequence[Trial], path: Path) -> None:
    table = pa.table(as_columns(trials), metadata={"avgraph_format": "1"})
    with tables.writing(path, table.schema) as writer:
        writer.write_table(table)


def read_trials(paths: Sequence[Path]) -> Columns:
    return as_columns([row for path in paths for row in tables.read_table(path).to_pylist()])
