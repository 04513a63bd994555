"""The report's section on the benchmark: every method on every corpus, under every design."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import polars as pl

from avgraph.base.errors import listing
from avgraph.base.progress import track
from avgraph.benchmark.designs import VERIFY, Design
from avgraph.benchmark.estimates import Scored, paired_test
from avgraph.benchmark.figures import Results, curves, verdicts
from avgraph.benchmark.group_measures import group_measures
from avgraph.corpus.frames import read_frame
from avgraph.evidence.measures import PAN_MEASURES, pan_measures
from avgraph.evidence.resampling import Estimate
from avgraph.reporting.report import Section
from avgraph.reporting.tabulation import Entry, Number, Table

WITH_INTERVALS = ("auc", "cllr", "false_same", "false_different")
OTHERS = ("inconclusive", *PAN_MEASURES[1:], "overall", "decided", "minimum_cllr")
VERDICTS = (
    "A verdict is a ratio of 3.2 or more either way: false_same is the share of strangers called "
    "the same author, and false_different that of true authors called different."
)
ALL_CORPORA = "(mean)"


def benchmark_section(
    files: Sequence[Path], designs: Sequence[Design], standing: Mapping[str, str], resamples: int
) -> Section:
    """`standing` says of each corpus whether it is development data."""
    tasks = {design.name: design.task for design in designs}
    frames = [read_frame(file) for file in files]
    verified = [found for found in frames if tasks[found["design"][0]] == VERIFY]
    grouped = [found for found in frames if tasks[found["design"][0]] != VERIFY]
    results = {
        found["design", "corpus", "method"].row(0): Scored.of(found, resamples)
        for found in track(verified, "Resampling authors")
        if not found["failure"][0]
    }
    tables, plates = [], []
    if verified:
        tables += [
            _summary(results, standing),
            _board(verified, results, standing),
            _differences(results),
        ]
        plates.append(verdicts(results))
    if grouped:
        tables.append(_questions(grouped, tasks, standing))
    if any(design.curve for design in designs):
        plates.append(curves(results, designs))
    tables = [replace(table, caveat=caveat(frames)) for table in tables]
    return Section("Benchmark", notes=failures(frames), tables=tables, plates=plates)


def failures(frames: Sequence[pl.DataFrame]) -> list[str]:
    heads = (found["corpus", "method", "failure"].row(0) for found in frames)
    notes = (
        f"{corpus} has no answers from {method}. {why}" for corpus, method, why in heads if why
    )
    return list(dict.fromkeys(notes))


def caveat(frames: Sequence[pl.DataFrame]) -> str:
    if corpora := sorted({f["corpus"][0] for f in frames if f["within_source"].any()}):
        return (
            f"In {listing(corpora, len(corpora))}, too few authors have two sources, so a "
            "same-author case may lie within one. That flatters the scores."
        )
    return ""


def number(estimate: Estimate) -> Number:
    return Number(estimate.value, 3, interval=(estimate.low, estimate.high))


def _board(frames: list[pl.DataFrame], results: Results, standing: Mapping[str, str]) -> Table:
    figures = ["cases", *WITH_INTERVALS, *OTHERS, "declined", "auc_sd_over_repeats"]
    figures += ["fit_seconds", "ms_per_case"]
    rows: list[list[Entry]] = []
    for found in frames:
        design, corpus, method, budget, failure = found[
            "design", "corpus", "method", "budget", "failure"
        ].row(0)
        shown = [None] * len(figures) if failure else _figures(results[design, corpus, method])
        rows.append([corpus, method, design, *shown, budget, standing[corpus], failure])
    return Table(
        "benchmark",
        f"Every method on every corpus, with 95% intervals over authors. {VERDICTS} The budget is "
        "what a method had in the first fold. Times are one core's.",
        ["corpus", "method", "design", *figures, "budget", "data", "failure"],
        rows,
        with_intervals=WITH_INTERVALS,
    )


def _figures(scored: Scored) -> list[Entry]:
    found = scored.answers
    aucs = [
        pan_measures(repeat["same"].to_numpy(), repeat["probability"].to_numpy())["auc"]
        for repeat in found.partition_by("repeat")
    ]
    return [
        len(found),
        *(number(scored.estimate(name)) for name in WITH_INTERVALS),
        *(Number(scored.value(name), 3) for name in OTHERS),
        Number(np.mean(found["log10_lr"].to_numpy() == 0), 3),
        Number(float(np.std(aucs, ddof=1)), 3) if len(aucs) > 1 else None,
        Number(found.unique("fold")["fit_seconds"].to_numpy().mean(), 1),
        Number(1000 * found["seconds"].to_numpy().mean(), 1),
    ]


def _summary(results: Results, standing: Mapping[str, str]) -> Table:
    groups: dict[tuple[str, str], dict[str, Scored]] = defaultdict(dict)
    for (design, corpus, method), scored in results.items():
        groups[design, method][corpus] = scored
    rows: list[list[Entry]] = []
    for (design, method), corpora in groups.items():
        row: list[Entry] = [design, method, len(corpora)]
        for name in ("auc", "cllr", "decided"):
            row.append(Number(float(np.mean([s.value(name) for s in corpora.values()])), 3))
        for name in ("false_same", "false_different"):
            rate, worst = max((scored.value(name), corpus) for corpus, scored in corpora.items())
            row += [Number(rate, 3), worst if rate else None]
        budgets = {scored.answers["budget"][0] for scored in corpora.values()}
        row.append(budgets.pop() if len(budgets) == 1 else "varies by corpus")
        row.append(", ".join(sorted({standing[corpus] for corpus in corpora})))
        rows.append(row)
    errors = ["false_same", "false_same_in", "false_different", "false_different_in"]
    return Table(
        "benchmark_summary",
        f"Means over the corpora that a method answered, and its worst rates of error. {VERDICTS}",
        ["design", "method", "corpora", "auc", "cllr", "decided", *errors, "budget", "data"],
        rows,
    )


def _differences(results: Results) -> Table:
    studies: dict[tuple[str, str], dict[str, Scored]] = defaultdict(dict)
    for (design, corpus, method), scored in results.items():
        studies[design, corpus][method] = scored
    pairs: dict[tuple[str, str, str], dict[str, tuple[Scored, Scored]]] = defaultdict(dict)
    for (design, corpus), methods in studies.items():
        for (minus, second), (method, first) in combinations(methods.items(), 2):
            both = first.on_cases_of(second), second.on_cases_of(first)
            pairs[design, method, minus][corpus] = both
    rows = []
    for (design, method, minus), corpora in pairs.items():
        parts = {corpus: [both] for corpus, both in corpora.items()}
        if len(corpora) > 1:
            parts[ALL_CORPORA] = list(corpora.values())
        for corpus, part in parts.items():
            row: list[Entry] = [design, corpus, method, minus]
            for name in ("auc", "cllr"):
                estimate, p = paired_test([a.measures[name] - b.measures[name] for a, b in part])
                row += [number(estimate), Number(p, 4)]
            rows.append(row)
    return Table(
        "benchmark_differences",
        "Paired differences on the same cases, with 95% intervals and p-values over authors. The "
        "p-values are not corrected for their number. For cllr, lower is better.",
        ["design", "corpus", "method", "minus", "auc", "auc_p", "cllr", "cllr_p"],
        rows,
        with_intervals=("auc", "cllr"),
    )


def _questions(
    frames: list[pl.DataFrame], tasks: Mapping[str, str], standing: Mapping[str, str]
) -> Table:
    rows: list[list[Entry]] = []
    for found in frames:
        design, corpus, method, failure = found["design", "corpus", "method", "failure"].row(0)
        if failure:
            rows.append([design, corpus, method, *[None] * 4, standing[corpus], failure])
            continue
        groups = found["fold"].n_unique()
        for measure, (value, count) in group_measures(tasks[design], found).items():
            figures: list[Entry] = [measure, Number(value, 3), count, groups]
            rows.append([design, corpus, method, *figures, standing[corpus], None])
    return Table(
        "benchmark_questions",
        "The tasks beside verification. Groups share their authors, so there are no intervals.",
        ["design", "corpus", "method", "measure", "value", "cases", "groups", "data", "failure"],
        rows,
    )
