"""The design of the target `comparison`: pairs across discourse types, in folds of authors."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from types import SimpleNamespace

import polars as pl

from avgraph.base.errors import AvgraphError
from avgraph.benchmark import schemas
from avgraph.benchmark.cases import Fold, as_cases, without_flattery, write_folds
from avgraph.benchmark.estimates import KEY, Scored
from avgraph.corpus import tables
from avgraph.corpus.folds import author_folds
from avgraph.corpus.frames import read_frame
from avgraph.corpus.records import Document
from avgraph.corpus.sampling import draw_cases
from avgraph.evidence.resampling import with_interval


def draw_comparison(
    texts: Sequence[Document], count: int, pairs: int, seed: int, files: SimpleNamespace
) -> None:
    """Write `training` and `cases` for the methods, and the same by id as `folds` and `pairs`."""
    dealt = [[texts[row] for row in rows] for rows in author_folds(texts, count, max(2 * count, 8))]
    folds = []
    for own in dealt:
        others = [text for part in dealt if part is not own for text in part]
        draws = draw_cases(own, pairs, known=1, across_types=True, seed=seed)
        folds.append(Fold(others, as_cases(own, draws, "")))
    folds = without_flattery(folds)
    write_folds(folds, files.training, files.cases)
    homes = ((text.doc_id, fold) for fold, own in enumerate(dealt) for text in own)
    tables.write_rows(files.folds, schemas.FOLDS, homes)
    ids = {text.text: text.doc_id for text in texts}
    rows = (
        (number, ids[case.known[0]], ids[case.questioned], case.same, case.id)
        for number, fold in enumerate(folds)
        for case in fold.cases
    )
    tables.write_rows(files.pairs, schemas.FOLD_PAIRS, rows)


def score_comparison(
    trials: list[Path], pairs: Path, resamples: int, answers: Path, estimates: Path
) -> None:
    """Gather all answers. Score the methods on all pairs, and on the sample that slow ones saw."""
    frames = [found for found in map(read_frame, trials) if not found["failure"][0]]
    if not frames:
        raise AvgraphError("Every method of `comparison.methods` failed. The notes above say why.")
    joined = pl.concat(frames).join(read_frame(pairs), on=KEY, maintain_order="left")
    tables.write_rows(answers, schemas.COMPARED, joined[schemas.COMPARED.names].rows())
    methods = {found["method"][0]: Scored.of(found, resamples) for found in frames}
    everything = max(map(len, frames))
    complete = {name: s for name, s in methods.items() if len(s.answers) == everything}
    rows = [("all", *row) for row in _estimates(complete)]
    if slow := [name for name in methods if name not in complete]:
        beside = [name for name in methods if name in slow or name == "verifier"]
        sampled = {name: methods[name].on_cases_of(methods[slow[0]]) for name in beside}
        rows += [("sample", *row) for row in _estimates(sampled)]
    tables.write_rows(estimates, schemas.ESTIMATES, rows)


def _estimates(methods: dict[str, Scored]) -> Iterator[tables.Row]:
    """Yield (method, minus, metric, value, low, high)."""
    for name, scored in methods.items():
        yield name, None, "seconds", scored.answers["seconds"].mean(), None, None
        yield name, None, "pairs", len(scored.answers), None, None
        yield from ((name, None, key, *scored.estimate(key)) for key in scored.measures)
    contrasts = [("verifier", name) for name in methods] + [("graph_network", "linear_graph")]
    for name, other in contrasts:
        if name != other and name in methods and other in methods:
            for key, values in methods[name].measures.items():
                yield name, other, key, *with_interval(values - methods[other].measures[key])
