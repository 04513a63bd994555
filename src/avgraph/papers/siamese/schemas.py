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
    cell=TEXT,
    collapsed=FLAG,
    epochs=INTEGER,
    patience=INTEGER,
    batch_size=INTEGER,
    learning_rate=REAL,
    edge_scale=REAL,
    convolution_width=INTEGER,
    gate_width=INTEGER,
    classifier_width=INTEGER,
    diverged=FLAG,
)
CONTRASTS = schema(
    cell=TEXT,
    best=TEXT,
    metric=TEXT,
    value=REAL,
    low=REAL,
    high=REAL,
    difference=REAL,
    difference_low=REAL,
    difference_high=REAL,
    p=REAL,
    holm_p=REAL,
)
