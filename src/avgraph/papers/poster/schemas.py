"""The poster's tables. docs/tables.md explains each column."""

import pyarrow as pa

from avgraph.corpus import tables
from avgraph.corpus.tables import INTEGER, REAL, TEXT, schema

PARSES = schema(
    doc_id=TEXT,
    sentence=INTEGER,
    position=INTEGER,
    word=TEXT,
    tag=TEXT,
    head=INTEGER,
    relation=TEXT,
    length=INTEGER,
    frequency_band=INTEGER,
    start=INTEGER,
    end=INTEGER,
)
SENTENCE_VECTORS = schema(doc_id=TEXT, sentence=INTEGER, vector=pa.list_(pa.float32()))
LOSSES = tables.LOSSES.append(pa.field("validation_accuracy", REAL))
AUTHOR_SCORES = schema(split=TEXT, doc_id=TEXT, author=TEXT, score=REAL)
ATTENTION = schema(doc_id=TEXT, sentence=INTEGER, text=TEXT, weights=pa.list_(REAL))
AUTHOR_METRICS = schema(method=TEXT, seed=pa.int64(), split=TEXT, metric=TEXT, value=REAL)
