"""Accuracy and macro F1 of each attribution method."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from sklearn.metrics import accuracy_score, f1_score

from avgraph.corpus import tables
from avgraph.corpus.frames import read_frame
from avgraph.papers.poster import schemas


def predicted_authors(scores: Path, documents: Path, split: Path) -> pl.DataFrame:
    """Return split, doc_id, author and predicted, which is "" for a text with no scores."""
    best = (
        read_frame(scores)
        .group_by("split", "doc_id")
        .agg(predicted=pl.col("author").get(pl.col("score").arg_max()))
    )
    return (
        read_frame(split)
        .filter(pl.col("split").is_in([*best["split"].unique(), "test"]))
        .join(read_frame(documents).select("doc_id", "author"), on="doc_id")
        .join(best, on=["split", "doc_id"], how="left")
        .with_columns(pl.col("predicted").fill_null(""))
        .sort("split", "doc_id")
    )


def score_methods(scores: list[Path], documents: Path, split: Path, output: Path) -> None:
    """Score files that lie at METHOD/seedN/scores.parquet."""

    def rows(path: Path) -> Iterator[tables.Row]:
        run = path.parent.parent.name, int(path.parent.name.removeprefix("seed"))
        predictions = predicted_authors(path, documents, split)
        for (part,), texts in predictions.group_by("split", maintain_order=True):
            truth, predicted = texts["author"].to_list(), texts["predicted"].to_list()
            macro = {"labels": sorted(set(truth)), "average": "macro", "zero_division": 0}
            yield *run, part, "accuracy", accuracy_score(truth, predicted)
            yield *run, part, "macro_f1", f1_score(truth, predicted, **macro)

    tables.write_rows(
        output, schemas.AUTHOR_METRICS, (row for path in scores for row in rows(path))
    )
