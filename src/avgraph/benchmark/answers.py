"""One method's answers to one corpus of the benchmark."""

import logging
import time
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from avgraph.base.errors import AvgraphError
from avgraph.benchmark import schemas
from avgraph.benchmark.calibrated import fitted
from avgraph.benchmark.method import Method
from avgraph.corpus import tables
from avgraph.corpus.records import Case, Document
from avgraph.evidence.likelihood import probability
from avgraph.text.cleaning import text_id

log = logging.getLogger(__name__)
CALIBRATION_CASES = 400


def write_answers(
    names: tuple[str, str],
    new_method: Callable[[], Method],
    training: Path,
    cases: Path,
    most_cases: int | None,
    seed: int,
    output: Path,
) -> None:
    """`names` are the corpus's and the method's. A method that cannot serve costs one row."""
    new_method()  # a class that cannot be built is the user's to mend
    try:
        rows = [(*names, *r, None) for r in _answers(new_method, training, cases, most_cases, seed)]
    except AvgraphError as error:
        log.warning("Note: %s has no answers from %s. %s", *names, error)
        rows = [(*names, *[None] * 8, str(error))]
    tables.write_rows(output, schemas.ANSWERS, rows)


def _answers(
    new_method: Callable[[], Method], training: Path, cases: Path, most: int | None, seed: int
) -> Iterator[tables.Row]:
    learnt = tables.read_rows(training)
    for fold, group in groupby(tables.read_rows(cases), lambda row: row[0]):
        rows = list(group)[:most]
        asked = [Case(tuple(row[-2]), row[-1]) for row in rows]
        documents = [
            Document(text, "", *labels, doc_id=text_id(text))
            for home, *labels, text in learnt
            if home == fold
        ]
        known, start = max(len(case.known) for case in asked), time.process_time()
        ratios_of = fitted(new_method(), documents, most or CALIBRATION_CASES, known, seed)
        ready = time.process_time()
        ratios = ratios_of(asked)
        seconds = (time.process_time() - ready) / len(asked), ready - start
        for row, ratio in zip(rows, ratios.tolist(), strict=True):
            yield *row[1:5], float(probability(ratio)), ratio, *seconds
