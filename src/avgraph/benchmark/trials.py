"""One method on one fold: fit and calibrate on the other authors, then answer the fold's pairs."""

import time
from pathlib import Path

import numpy as np

from avgraph.benchmark import schemas
from avgraph.benchmark.calibrated import Scorer, calibrate
from avgraph.benchmark.method import Method
from avgraph.corpus import tables
from avgraph.corpus.folds import matched_pairs
from avgraph.corpus.records import Case, Document
from avgraph.corpus.usable import read_documents
from avgraph.evidence.likelihood import probability

CALIBRATION_PAIRS = 1000


def run_trial(
    name: str,
    method: Method,
    fold: int,
    documents: Path,
    folds: Path,
    pairs: Path,
    most_pairs: int | None,
    seed: int,
    output: Path,
) -> None:
    """With `most_pairs`, answer only so many, and calibrate on half as many."""
    by_id = {document.doc_id: document for document in read_documents(documents)}
    training = [by_id[doc_id] for doc_id, home in tables.read_rows(folds) if home != fold]
    ratios_of = _fitted(
        method, training, most_pairs // 2 if most_pairs else CALIBRATION_PAIRS, seed
    )
    tested = [row for row in tables.read_rows(pairs) if row[0] == fold][:most_pairs]
    start = time.process_time()
    ratios = ratios_of([Case((by_id[a].text,), by_id[b].text) for _, a, b, _ in tested])
    seconds = (time.process_time() - start) / len(tested)
    answers = zip(tested, probability(ratios).tolist(), ratios.tolist(), strict=True)
    tables.write_rows(
        output, schemas.COMPARED, ((name, *r, p, lr, seconds) for r, p, lr in answers)
    )


def _fitted(method: Method, training: list[Document], pairs: int, seed: int) -> Scorer:
    method.fit(training)
    if getattr(method, "calibrated", False):
        return method.score
    drawn = matched_pairs(training, np.arange(len(training)), pairs, seed)
    return calibrate(method.score, training, drawn)
