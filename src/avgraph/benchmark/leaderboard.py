"""The report's section on the benchmark: every method on every corpus, in one table."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from avgraph.base.progress import track
from avgraph.benchmark.cases import UNNAMED
from avgraph.benchmark.estimates import pair_weights, resampled_measures
from avgraph.corpus.frames import read_frame
from avgraph.evidence.measures import PAN_MEASURES
from avgraph.evidence.resampling import with_interval
from avgraph.reporting.report import Section
from avgraph.reporting.tabulation import Entry, Number, Table

WITH_INTERVALS = ("auc", "cllr", "false_same", "false_different")
OTHERS = ("inconclusive", *PAN_MEASURES[1:], "overall")
CAPTION = (
    "Every method on every corpus, with 95% intervals from resampling authors. A verdict is a "
    "ratio of 3.2 or more either way: false_same is the share of strangers called the same author, "
    "and false_different that of true authors called different. Times are one core's."
)


def benchmark_section(answers: Sequence[Path], resamples: int, seed: int) -> Section:
    header = ["corpus", "method", "cases", *WITH_INTERVALS, *OTHERS, "fit_seconds", "ms_per_case"]
    rows, notes = [], []
    for found in map(read_frame, track(answers, "Resampling authors")):
        corpus, method, failure = found["corpus", "method", "failure"].row(0)
        figures = [] if failure else _figures(found, resamples, seed)
        rows.append([corpus, method, *figures, *[None] * (len(header) - 2 - len(figures))])
        notes += [f"{corpus} has no answers from {method}. {failure}"] if failure else []
    return Section("Benchmark", notes=notes, tables=[Table("benchmark", CAPTION, header, rows)])


def _figures(found: pl.DataFrame, resamples: int, seed: int) -> list[Entry]:
    # A corpus without author ids has a made-up one for each stranger, which must not count twice.
    unnamed = pl.col("author_b").str.ends_with(UNNAMED)
    found = found.with_columns(author_b=pl.when(unnamed).then("author_a").otherwise("author_b"))
    draws = resampled_measures(found, pair_weights(found, resamples, np.random.default_rng(seed)))
    estimates = (with_interval(np.array(draws[name])) for name in WITH_INTERVALS)
    return [
        len(found),
        *(Number(value, 3, interval=(low, high)) for value, low, high in estimates),
        *(Number(draws[name][0], 3) for name in OTHERS),
        Number(found["fit_seconds"].unique().to_numpy().mean(), 1),
        Number(1000 * found["seconds"].to_numpy().mean(), 1),
    ]
