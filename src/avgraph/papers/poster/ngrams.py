"""The n-gram evidence that the saved model fuses with the network. Saved models name its views.

Among known authors, names and subjects are evidence too, so these views keep them.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.encoders.views import View, features_of, runs
from avgraph.lang.addresses import without_addresses
from avgraph.lang.english.tokenizer import single_line
from avgraph.lang.graphs import node_names
from avgraph.lang.tokens import Tokens

MOST_FEATURES = 100_000  # in each view
LEAST_TEXTS = 2  # what one text alone has is private, and a saved model lists its n-grams
_BLOCK = 4096
MOST_TEXTS = 10_000  # the regression holds a few [texts, texts] matrices

VIEWS: dict[str, View] = {
    "characters": lambda tokens, _: runs(single_line(tokens.text), (2, 3, 4), ""),
    "words": lambda tokens, _: runs(tokens.words, (1, 2)),
    "grammar": lambda tokens, _: runs(node_names(tokens), (1, 2, 3)),
}


def _counter(view: View, features: list[str]) -> CountVectorizer:
    analyzer = partial(features_of, view, frequent=())
    return CountVectorizer(analyzer=analyzer, vocabulary=features, dtype=np.float32)


def _learnable(view: View, tokens: Tokens) -> Iterator[str]:
    for stretch in without_addresses(tokens):
        yield from features_of(view, stretch, frequent=())


class Ngrams:
    """TF-IDF vectors with logarithmic counts, of length 1 in each view."""

    def __init__(
        self,
        features: dict[str, list[str]],
        rarities: dict[str, np.ndarray],
    ) -> None:
        self.features, self.rarities = features, rarities
        self._counters = {view: _counter(VIEWS[view], names) for view, names in features.items()}

    @classmethod
    def learn(cls, texts: Sequence[Tokens]) -> tuple[Self, dict[str, sparse.csr_matrix]]:
        """Return these texts' n-grams, and the texts' vectors in each view."""
        if len(texts) > MOST_TEXTS:
            raise AvgraphError(f"Attribution's limit is {MOST_TEXTS:,} training texts. Use fewer.")
        features, rarities, vectors = {}, {}, {}
        for name, view in track(VIEWS.items(), "Counting n-grams"):
            counter = CountVectorizer(analyzer=partial(_learnable, view), dtype=np.float32)
            counts = counter.fit_transform(texts)
            holders = counts.getnnz(axis=0)
            commonest = np.argsort(-holders, kind="stable")[:MOST_FEATURES]
            kept = np.sort(commonest[holders[commonest] >= LEAST_TEXTS])
            if not len(kept):
                raise AvgraphError(f"No two training texts share any {name}. Give more texts.")
            weigher = TfidfTransformer(sublinear_tf=True)
            vectors[name] = weigher.fit_transform(counts[:, kept])
            features[name] = counter.get_feature_names_out()[kept].tolist()
            rarities[name] = weigher.idf_
        return cls(features, rarities), vectors

    def vectors(self, texts: Sequence[Tokens]) -> dict[str, sparse.csr_matrix]:
        vectors = {}
        for view, counter in self._counters.items():
            weigher, counts = TfidfTransformer(sublinear_tf=True), counter.transform(texts)
            weigher.idf_ = self.rarities[view]
            vectors[view] = weigher.transform(counts) if texts else counts
        return vectors


def products(a: sparse.csr_matrix, b: sparse.csr_matrix) -> np.ndarray:
    """Return a @ b.T. Common n-grams are far faster to multiply as dense blocks."""
    a, b = a.tocsc(), b.tocsc()
    common = b.getnnz(axis=0) > max(b.shape[0] / 20, 10)
    result = (a[:, ~common] @ b[:, ~common].T).toarray()
    columns = np.flatnonzero(common)
    for start in range(0, len(columns), _BLOCK):
        block = columns[start : start + _BLOCK]
        result += a[:, block].toarray() @ b[:, block].toarray().T
    return result
