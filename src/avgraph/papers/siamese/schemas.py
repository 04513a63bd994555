"""The Siamese paper's tables. docs/tables.md explains each column."""

import pyarrow as pa

from avgraph.corpus import tables
from avgraph.corpus.tables import FLAG, INTEGER, REAL, TEXT, schema

PAIRS = schema(split=TEXT, doc_a=TEXT, doc_b=TEXT, same=FLAG)
NODES = schema(doc_id=TEXT, node=INTEGER, word=TEXT, tag=TEXT, count=INTEGER)
EDGES = schema(
    doc_id=TEXT,
    source=INTEGER,
    target=INTEGER,
    count=INTEGER,
    weight=REAL,
    source_tag=TEXT,
    target_tag=TEXT,
)
LOSSES = tables.LOSSES.append(pa.field("validation_auc", REAL))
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
    tuned_value=REAL,
    threshold=REAL,
    margin=REAL,
)
_RUN = {"cell": TEXT, "seed": pa.int64(), "graph": TEXT}
ALL_LOSSES = schema(**_RUN, **{field.name: field.type for field in LOSSES}, kept=FLAG)
ALL_PREDICTIONS = schema(
    **_RUN,
    **{field.name: field.type for field in PREDICTIONS},
    tuned_probability=REAL,
    author_a=TEXT,
    author_b=TEXT,
    discourse_type_a=TEXT,
    discourse_type_b=TEXT,
    tokens_a=INTEGER,
    tokens_b=INTEGER,
)
VECTORS = schema(**_RUN, doc_id=TEXT, split=TEXT, vector=pa.list_(pa.float32()))
ATTENTION = schema(**_RUN, **{field.name: field.type for field in NODES}, weight=pa.float32())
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
