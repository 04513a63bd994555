"""Each method's measures as means over folds, with 95% intervals from resampling authors."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from avgraph.base.progress import track
from avgraph.benchmark import schemas
from avgraph.corpus import tables
from avgraph.corpus.frames import read_frame, with_sides
from avgraph.evidence.measures import cllr, error_rates, minimum_cllr, pan_measures
from avgraph.evidence.resampling import jackknife_weights, with_interval

KEY = ["fold", "doc_a", "doc_b"]


def score_comparison(
    trials: list[Path], documents: Path, resamples: int, seed: int, answers: Path, estimates: Path
) -> None:
    """Gather all answers. Score the methods on all pairs, and on the sample that slow ones saw."""
    with tables.writing(answers, schemas.COMPARED) as writer:
        for trial in trials:
            writer.write_table(tables.read_table(trial))
    found = with_sides(read_frame(answers), documents, "author")
    methods = {name: part for (name,), part in found.group_by("method", maintain_order=True)}
    everything, sample = max(methods.values(), key=len), min(methods.values(), key=len)
    complete = {name: part for name, part in methods.items() if len(part) == len(everything)}
    rows = [("all", *row) for row in _estimates(complete, resamples, seed)]
    if len(sample) < len(everything):
        beside = [name for name in methods if name not in complete or name == "verifier"]
        sampled = {name: methods[name].join(sample, on=KEY, how="semi") for name in beside}
        rows += [("sample", *row) for row in _estimates(sampled, resamples, seed)]
    tables.write_rows(estimates, schemas.ESTIMATES, rows)


def _estimates(methods: dict[str, pl.DataFrame], resamples: int, seed: int) -> Iterator[tables.Row]:
    """Yield (method, minus, metric, value, low, high). All methods share each resample."""
    folds = {name: part.sort(KEY).partition_by("fold") for name, part in methods.items()}
    first = pl.concat(next(iter(folds.values())))
    whole = jackknife_weights(
        first.select("author_a", "author_b").to_numpy(),
        (2 * first["fold"] + first["same"]).to_numpy(),
        resamples,
    )
    weights = [whole[:, (first["fold"] == fold).to_numpy()] for fold in first["fold"].unique()]
    draws = {}
    for name, parts in track(folds.items(), "Resampling authors"):
        by_fold = [resampled_measures(*both) for both in zip(parts, weights, strict=True)]
        draws[name] = {key: np.mean([fold[key] for fold in by_fold], axis=0) for key in by_fold[0]}
        yield name, None, "seconds", methods[name]["seconds"].mean(), None, None
        yield name, None, "pairs", len(methods[name]), None, None

    for name, measures in draws.items():
        yield from ((name, None, key, *with_interval(values)) for key, values in measures.items())
    contrasts = [("verifier", name) for name in draws] + [("graph_network", "linear_graph")]
    for name, other in contrasts:
        if name != other and name in draws and other in draws:
            for key, values in draws[name].items():
                yield name, other, key, *with_interval(values - draws[other][key])


def pair_weights(pairs: pl.DataFrame, resamples: int, generator: np.random.Generator) -> np.ndarray:
    authors = pairs.select("author_a", "author_b").to_numpy()
    return jackknife_weights(authors, pairs["same"].to_numpy(), resamples)


def resampled_measures(pairs: pl.DataFrame, weights: np.ndarray) -> dict[str, list[float]]:
    same, answers, ratios = (pairs[name].to_numpy() for name in ("same", "probability", "log10_lr"))
    rows = [
        pan_measures(same, answers, row)
        | {"cllr": cllr(same, ratios, row), "minimum_cllr": minimum_cllr(same, ratios, row)}
        | error_rates(ratios, same, row)
        for row in weights
    ]
    return {key: [row[key] for row in rows] for key in rows[0]}
