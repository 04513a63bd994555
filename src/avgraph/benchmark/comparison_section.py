"""The report's section on the comparison."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.calibration import calibration_curve
from sklearn.metrics import roc_auc_score

from avgraph.benchmark.leaderboard import caveat, failures
from avgraph.benchmark.registry import METHODS
from avgraph.corpus.frames import read_frame, with_sides
from avgraph.papers.siamese.figures import draw_roc
from avgraph.papers.siamese.published_tables import MEASURE_NAMES
from avgraph.reporting.drawing import COLUMN, GREY, Plate, house_style, new_figure
from avgraph.reporting.report import Section
from avgraph.reporting.tabulation import Entry, Number, Table

COLUMNS = MEASURE_NAMES | {"overall": "Mean", "cllr": "Cllr", "minimum_cllr": "Min. Cllr"}
LEAST_PAIRS = 20  # of each class, for a row of a breakdown


@house_style()
def comparison_section(
    documents: Path, lengths: Path, answers: Path, estimates: Path, trials: list[Path]
) -> Section:
    frames = [read_frame(trial) for trial in trials]
    found = with_sides(
        with_sides(read_frame(answers), documents, "discourse_type"), lengths, "tokens"
    )
    budgets = dict(frame["method", "budget"].row(0) for frame in frames)
    tables = _tables(read_frame(estimates), found, budgets)
    return Section(
        "Comparison",
        [
            "Every method is fitted and calibrated without a fold's authors, and answers the same "
            "pairs of theirs. Cllr is the cost of the likelihood ratios: 1 says nothing."
        ],
        notes=failures(frames),
        tables=[replace(table, caveat=caveat(frames)) for table in tables],
        plates=_plates(found),
    )


def _title(method: str) -> str:
    return METHODS[method].title if method in METHODS else method


def _tables(
    estimates: pl.DataFrame, answers: pl.DataFrame, budgets: dict[str, str | None]
) -> list[Table]:
    found = {row[:4]: row[4:] for row in estimates.iter_rows()}

    def number(*key: str | None) -> Number:
        value, low, high = found[key]
        return Number(value, 3, interval=(low, high))

    scores: list[list[Entry]] = []
    differences: list[list[Entry]] = []
    for pairs, method, minus in dict.fromkeys(key[:3] for key in found):
        count = int(found[pairs, method, None, "pairs"][0])
        if minus is None:
            time = Number(1000 * found[pairs, method, None, "seconds"][0], 1)
            measures = (number(pairs, method, None, metric) for metric in COLUMNS)
            scores.append([_title(method), count, *measures, time, budgets[method]])
        else:
            measures = (number(pairs, method, minus, m) for m in ("auc", "overall", "cllr"))
            differences.append([_title(method), _title(minus), count, *measures])
    for method in (method for method, budget in budgets.items() if budget is None):
        scores.append([_title(method), *[None] * (len(COLUMNS) + 2), "failed: see the notes"])
    intervals = "Folds of unseen authors, pooled, with 95% intervals over authors."
    types = pl.concat_list("discourse_type_a", "discourse_type_b").list.sort().list.join(" / ")
    shorter = pl.min_horizontal("tokens_a", "tokens_b")
    quarter = (4 * (shorter.rank("min") - 1) // pl.len()).over("method")
    lengths = pl.format("{} to {}", shorter.min().over("quarter"), shorter.max().over("quarter"))
    by_length = (
        _complete(answers).with_columns(quarter=quarter).sort("quarter", maintain_order=True)
    )
    return [
        Table(
            "comparison",
            f"{intervals} A row with fewer pairs is on the sample that the slow method saw. "
            "Time is one core's, with the reading of texts and without training.",
            ["Method", "Pairs", *COLUMNS.values(), "ms a pair", "Budget"],
            scores,
            with_intervals=list(COLUMNS.values()),
        ),
        Table(
            "comparison_differences",
            f"Paired differences. {intervals} For Cllr, lower is better.",
            ["Method", "Minus", "Pairs", "AUC", "Mean", "Cllr"],
            differences,
            with_intervals=["AUC", "Mean", "Cllr"],
        ),
        _breakdown(
            "types", "Discourse types", _complete(answers).with_columns(group=types).sort("group")
        ),
        _breakdown("lengths", "Tokens of the shorter text", by_length.with_columns(group=lengths)),
    ]


def _complete(answers: pl.DataFrame) -> pl.DataFrame:
    """Keep the methods that answered every pair, but for the constant one."""
    size = pl.len().over("method")
    return answers.filter(size == size.max(), pl.col("method") != "constant")


def _breakdown(name: str, title: str, answers: pl.DataFrame) -> Table:
    methods = answers["method"].unique().sort().to_list()
    rows: list[list[Entry]] = []
    for (group,), part in answers.group_by("group", maintain_order=True):
        parts = [part.filter(method=method) for method in methods]
        if np.bincount(parts[0]["same"], minlength=2).min() >= LEAST_PAIRS:
            scores = (Number(roc_auc_score(p["same"], p["probability"]), 3) for p in parts)
            rows.append([str(group or "unknown"), len(parts[0]), *scores])
    caption = (
        f"AUC by {title.lower()}, with the folds pooled. "
        f"Groups with under {LEAST_PAIRS} pairs of either class are not shown."
    )
    return Table(
        f"comparison_by_{name}",
        caption,
        [title, "Pairs", *(_title(m) for m in methods)],
        rows,
    )


def _plates(answers: pl.DataFrame) -> list[Plate]:
    complete = _complete(answers).group_by("method", maintain_order=True)
    methods = {_title(str(method)): part for (method,), part in complete}
    roc, reliability, tippett = (new_figure(1.4 * COLUMN, height) for height in (4.6, 4.6, 3.6))
    draw_roc(roc.subplots(), methods)

    calibrated, ratios = reliability.subplots(), tippett.subplots()
    calibrated.plot([0, 1], [0, 1], ":", color=GREY, label="Perfect")
    ratios.axvline(0, ls=":", color=GREY, label="No evidence")
    for name, pairs in methods.items():
        same, log10_lr = pairs["same"].to_numpy(), pairs["log10_lr"].to_numpy()
        observed, stated = calibration_curve(
            same, pairs["probability"], n_bins=10, strategy="quantile"
        )
        (line,) = calibrated.plot(stated, observed, marker="o", ms=3, label=name)
        ratios.ecdf(log10_lr[same], color=line.get_color(), ls="-", label=name)
        ratios.ecdf(log10_lr[~same], color=line.get_color(), complementary=True, ls="--")
    calibrated.set(xlabel="Stated probability", ylabel="Share of same-author pairs", aspect="equal")
    ratios.set(xlabel="log10 likelihood ratio", ylabel="Share of pairs", xlim=(-2, 2))
    calibrated.legend(fontsize=8)
    ratios.legend(fontsize=8, loc="center left")
    return [
        Plate("comparison_roc", "ROC curves, with the folds pooled.", roc),
        Plate("reliability", "Reliability: each point is a tenth of the pairs.", reliability),
        Plate(
            "tippett",
            "Tippett plot. Solid: same-author pairs at or below a ratio. "
            "Dashed: different-author pairs above it.",
            tippett,
        ),
    ]
