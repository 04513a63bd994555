"""The tables of `comparison` and `benchmark`. docs/tables.md explains each column."""

from typing import NamedTuple

import pyarrow as pa

from avgraph.corpus.records import Case
from avgraph.corpus.tables import FLAG, INTEGER, REAL, TEXT, schema

FOLDS = schema(doc_id=TEXT, fold=INTEGER)
FOLD_PAIRS = schema(fold=INTEGER, doc_a=TEXT, doc_b=TEXT, same=FLAG, id=TEXT)
ESTIMATES = schema(
    pairs=TEXT, method=TEXT, minus=TEXT, metric=TEXT, value=REAL, low=REAL, high=REAL
)
COMPARED = schema(
    method=TEXT,
    fold=INTEGER,
    doc_a=TEXT,
    doc_b=TEXT,
    same=FLAG,
    probability=REAL,
    log10_lr=REAL,
    seconds=REAL,
)

TEXTS = schema(corpus=TEXT, author=TEXT, discourse_type=TEXT, source=TEXT, text=TEXT)
TRAINING = schema(fold=INTEGER, author=TEXT, discourse_type=TEXT, source=TEXT, text=TEXT)
CASES = schema(
    fold=INTEGER,
    id=TEXT,
    author_a=TEXT,
    author_b=TEXT,
    same=FLAG,
    known=pa.list_(TEXT),
    questioned=TEXT,
    within_source=FLAG,
    repeat=INTEGER,
)
ANSWERS = schema(
    corpus=TEXT,
    design=TEXT,
    method=TEXT,
    repeat=INTEGER,
    fold=INTEGER,
    id=TEXT,
    author_a=TEXT,
    author_b=TEXT,
    same=FLAG,
    within_source=FLAG,
    probability=REAL,
    log10_lr=REAL,
    label=TEXT,
    expected=REAL,
    seconds=REAL,
    fit_seconds=REAL,
    budget=TEXT,
    failure=TEXT,
)
KNOWN = ", known"  # after the id of a row that only gives a candidate's texts
UNNAMED = ", questioned"  # after a problem's id, it stands for a stranger with no id


class Asked(NamedTuple):
    """A row of CASES. In the tasks beside verification, a fold's rows are asked together."""

    fold: int
    id: str
    author_a: str | None
    author_b: str | None
    same: bool
    known: tuple[str, ...]
    questioned: str
    within_source: bool = False
    repeat: int = 0

    def case(self) -> Case:
        return Case(tuple(self.known), self.questioned)
