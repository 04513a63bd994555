"""The Siamese paper's tables. docs/tables.md explains each column."""

import pyarrow as pa

from avgraph.corpus.tables import FLAG, INTEGER, REAL, TEXT, schema

PAIRS = schema(split=TEXT, doc_a=TEXT, doc_b=TEXT, same=FLAG)
NODES = schema(doc_id=TEXT, node=INTEGER, word=TEXT, tag=TEXT, count=INTEGER)
EDGES = schema(doc_id=TEXT, source=INTEGER, target=INTEGER, count=INTEGER, weight=REAL)
PREDICTIONS = schema(split=TEXT, doc_a=TEXT, doc_b=TEXT, same=FLAG, probability=REAL)
METRICS = schema(
    graph=TEXT,
    convolution=TEXT,
    layers=INTEGER,
    pool_layers=INTEGER,
    class_layers=INTEGER,
    seed=pa.int64(),
    split=TEXT,
    metric=TEXT,
    value=REAL,
)
