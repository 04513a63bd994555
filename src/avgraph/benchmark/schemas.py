"""The tables of `comparison` and `benchmark`. docs/tables.md explains each column."""

import pyarrow as pa

from avgraph.corpus.tables import FLAG, INTEGER, REAL, TEXT, schema

FOLDS = schema(doc_id=TEXT, fold=INTEGER)
FOLD_PAIRS = schema(fold=INTEGER, doc_a=TEXT, doc_b=TEXT, same=FLAG)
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

TRAINING = schema(fold=INTEGER, author=TEXT, discourse_type=TEXT, source=TEXT, text=TEXT)
CASES = schema(
    fold=INTEGER,
    id=TEXT,
    author_a=TEXT,
    author_b=TEXT,
    same=FLAG,
    known=pa.list_(TEXT),
    questioned=TEXT,
)
ANSWERS = schema(
    corpus=TEXT,
    method=TEXT,
    id=TEXT,
    author_a=TEXT,
    author_b=TEXT,
    same=FLAG,
    probability=REAL,
    log10_lr=REAL,
    seconds=REAL,
    fit_seconds=REAL,
    failure=TEXT,
)
