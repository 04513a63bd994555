"""The AUC of the verifier's raw score without each of its parts, on the comparison's folds.

To stay quick, the rows go without the graph network, and all use the saved model's three weights.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from avgraph import tables
from avgraph.settings import VerifierSettings
from avgraph.splits.usable import Text
from avgraph.tokens.table import read_corpus_writings
from avgraph.verifier.fitting import Sample, fit_space
from avgraph.verifier.model import Model
from avgraph.verifier.space import evidence
from avgraph.verifier.vocabulary import Passage, Vocabulary

BASE = VerifierSettings(network_steps=0)
CHANGES = {
    "nothing": {},
    "author weighting": {"author_weighting": 0},
    "damping": {"damped_directions": 0},
    "profiles": {"cohort": 0},
} | {view: {} for view in BASE.views}


def without_view(passage: Passage, span: slice) -> Passage:
    """Turn a view's features into its unknown one, which has no weight."""
    inside = (span.start <= passage.features) & (passage.features < span.stop)
    return replace(passage, features=np.where(inside, span.start, passage.features))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="after `snakemake model comparison`")
    results = parser.parse_args().results
    documents, model = results / "corpus/documents.parquet", Model.load(results / "model")
    folds = tables.read_column(results / "comparison/folds.parquet", "fold")
    texts = [Text(*row) for row in tables.read_rows(documents, *Text._fields) if row[0] in folds]
    ids = [text.doc_id for text in texts]
    writings = read_corpus_writings(documents, results / "tokens/plain/tokens.parquet", ids)
    aucs = defaultdict(list)
    for fold in sorted(set(folds.values())):
        train = np.array([row for row, doc_id in enumerate(ids) if folds[doc_id] != fold])
        authors = [texts[row].author for row in train]
        vocabulary = Vocabulary.learn([writings[row] for row in train], authors, BASE)
        whole = list(map(vocabulary.encode, writings))
        pairs = [
            row for row in tables.read_rows(results / "comparison/pairs.parquet") if row[0] == fold
        ]
        for part, change in CHANGES.items():
            span = vocabulary.spans.get(part)
            passages = [without_view(passage, span) for passage in whole] if span else whole
            sample, settings = (
                Sample.of(texts, passages).take(train),
                BASE.model_copy(update=change),
            )
            space = fit_space(vocabulary, sample, model.space.piece_tokens, settings, 0)
            styles = {
                i: space.style([p]) for i, p in zip(ids, passages, strict=True) if folds[i] == fold
            }
            scores = [
                model.calibration.score(evidence(styles[a], styles[b])) for _, a, b, _ in pairs
            ]
            aucs[part].append(roc_auc_score([row[3] for row in pairs], scores))
    for part, values in aucs.items():
        print(f"Without {part}: {np.mean(values):.3f}, by fold {np.round(values, 3)}")


if __name__ == "__main__":
    main()
