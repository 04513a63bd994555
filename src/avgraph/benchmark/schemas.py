"""The comparison's tables. docs/tables.md explains each column."""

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
