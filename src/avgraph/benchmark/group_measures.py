"""What each of the tasks beside verification got right, over all its groups."""

import polars as pl

from avgraph.benchmark.schemas import KNOWN
from avgraph.benchmark.solutions import macro_f1
from avgraph.evidence.grouping import bcubed

Measures = dict[str, tuple[float, int]]  # each one's value, and the number of cases behind it


def group_measures(task: str, answers: pl.DataFrame) -> Measures:
    measure = {
        "screen": _screen,
        "attribute": _attribute,
        "segment": _segment,
        "rolling": _rolling,
        "cluster": _cluster,
    }
    return measure[task](answers)


def _means(cases: dict[str, pl.Series]) -> Measures:
    return {name: (float(x.to_numpy().mean()), len(x)) for name, x in cases.items() if len(x)}


def _screen(answers: pl.DataFrame) -> Measures:
    flagged = answers["label"] == "flagged"
    return _means(
        {
            "outsiders flagged": flagged.filter(~answers["same"]),
            "honest writers flagged": flagged.filter(answers["same"]),
            "flags it said to expect": answers["expected"],
        }
    )


def _attribute(answers: pl.DataFrame) -> Measures:
    doubted = answers["probability"] < 0.5
    return _means(
        {
            "accuracy": answers["label"].eq_missing(answers["author_b"]).filter(answers["same"]),
            "outsiders doubted": doubted.filter(~answers["same"]),
            "candidates doubted": doubted.filter(answers["same"]),
        }
    )


def _segment(answers: pl.DataFrame) -> Measures:
    """A change counts as found, and a cut as right, within one paragraph of the other."""
    cut, change = pl.col("cut"), ~pl.col("same")
    boundaries = (
        answers.with_columns(cut=(pl.col("label") != pl.col("label").shift()).over("fold"))
        .drop_nulls("cut")
        .with_columns(near_cut=_widened(cut), near_change=_widened(change))
    )
    texts = boundaries.group_by("fold").agg(pl.all("same"), pl.any("cut"))
    f1 = macro_f1(~boundaries["same"].to_numpy(), boundaries["cut"].to_numpy())
    shares = {
        "changes found": boundaries.filter(change)["near_cut"],
        "cuts right": boundaries.filter(cut)["near_change"],
        "one writer divided": texts.filter("same")["cut"],
    }
    return {"macro F1": (f1, len(boundaries))} | _means(shares) | _calibration(boundaries, change)


def _widened(flags: pl.Expr) -> pl.Expr:
    beside = flags.shift(1, fill_value=False) | flags.shift(-1, fill_value=False)
    return (flags | beside).over("fold")


def _rolling(answers: pl.DataFrame) -> Measures:
    """A paragraph has an `author_a` if its writer is a candidate."""
    paragraphs = answers.filter(~pl.col("id").str.ends_with(KNOWN))
    right = pl.col("label").eq_missing(pl.col("author_a"))
    paragraphs = paragraphs.with_columns(right=right)
    candidates = paragraphs.drop_nulls("author_a")
    texts = paragraphs.group_by("fold").agg(pl.n_unique("author_b", "label"))
    shares = {
        "given rightly": candidates["right"],
        "given to another": candidates["label"].is_not_null() & ~candidates["right"],
        "outsiders' given to nobody": paragraphs.filter(pl.col("author_a").is_null())["right"],
        "one writer divided": texts.filter(author_b=1)["label"] > 1,
    }
    return _means(shares) | _calibration(paragraphs, right)


def _calibration(answers: pl.DataFrame, truth: pl.Expr) -> Measures:
    """The mean gap between a stated chance and how often it came true, in bins of a tenth."""
    stated = answers.drop_nulls("probability")
    if stated.is_empty():
        return {}
    tenth = (pl.col("probability") * 10).floor().clip(0, 9).alias("tenth")
    gaps = stated.group_by(tenth).agg(gap=(truth - pl.col("probability")).sum().abs())
    return {"calibration error": (float(gaps["gap"].sum()) / len(stated), len(stated))}


def _cluster(answers: pl.DataFrame) -> Measures:
    scores = [
        bcubed(g["author_b"].to_numpy(), g["label"].to_numpy())
        for g in answers.partition_by("fold")
    ]
    piles = answers.group_by("fold").agg(pl.first("expected"), pl.n_unique("author_b"))
    is_right = (piles["expected"] == piles["author_b"]).drop_nulls()
    stated = {"number stated": piles["expected"].is_not_null(), "stated number right": is_right}
    return _means({"BCubed F1": pl.Series(scores)} | (stated if len(is_right) else {}))
