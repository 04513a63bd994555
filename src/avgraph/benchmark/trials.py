"""One method on one fold: fit and calibrate on the other authors, then answer the fold's pairs."""

import time
from pathlib import Path

from avgraph.benchmark import schemas
from avgraph.benchmark.calibrated import fitted
from avgraph.benchmark.method import Method
from avgraph.corpus import tables
from avgraph.corpus.records import Case
from avgraph.corpus.usable import read_labels, with_texts
from avgraph.evidence.likelihood import probability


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
    by_id = {d.doc_id: d for d in with_texts(read_labels(documents), documents)}
    training = [by_id[doc_id] for doc_id, home in tables.read_rows(folds) if home != fold]
    ratios_of = fitted(method, training, most_pairs and most_pairs // 2, 1, seed)
    tested = [row for row in tables.read_rows(pairs) if row[0] == fold][:most_pairs]
    start = time.process_time()
    ratios = ratios_of([Case((by_id[a].text,), by_id[b].text) for _, a, b, _ in tested])
    seconds = (time.process_time() - start) / len(tested)
    answers = zip(tested, probability(ratios).tolist(), ratios.tolist(), strict=True)
    tables.write_rows(
        output, schemas.COMPARED, ((name, *r, p, lr, seconds) for r, p, lr in answers)
    )
