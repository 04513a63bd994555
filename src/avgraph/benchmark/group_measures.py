"""What each of the tasks beside verification got right, over all its groups."""

import polars as pl
from sklearn.metrics import f1_score

from avgraph.evidence.grouping import bcubed

Measures = dict[str, tuple[float, int]]  # each one's value, and the number of cases behind it


def group_measures(task: str, answers: pl.DataFrame) -> Measures:
    measure = {"screen": _screen, "attribute": _attribute, "segment": _segment, "cluster": _cluster}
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
    """A change counts as found within one paragraph of its place."""
    cut = pl.col("cut")
    boundaries = (
        answers.with_columns(cut=(pl.col("label") != pl.col("label").shift()).over("fold"))
        .drop_nulls("cut")
        .with_columns(
            near=(cut | cut.shift(1, fill_value=False) | cut.shift(-1, fill_value=False)).over(
                "fold"
            )
        )
    )
    texts = boundaries.group_by("fold").agg(pl.all("same"), pl.any("cut"))
    f1 = f1_score(~boundaries["same"], boundaries["cut"], average="macro")
    return {"macro F1": (float(f1), len(boundaries))} | _means(
        {
            "changes found": boundaries.filter(same=False)["near"],
            "one writer divided": texts.filter("same")["cut"],
        }
    )


def _cluster(answers: pl.DataFrame) -> Measures:
    scores = [
        bcubed(g["author_b"].to_numpy(), g["label"].to_numpy())
        for g in answers.partition_by("fold")
    ]
    piles = answers.group_by("fold").agg(pl.first("expected"), pl.n_unique("author_b"))
    is_right = (piles["expected"] == piles["author_b"]).drop_nulls()
    stated = {"number stated": piles["expected"].is_not_null(), "stated number right": is_right}
    return _means({"BCubed F1": pl.Series(scores)} | (stated if len(is_right) else {}))
