"""N-gram evidence: ridge regression over characters, words, and paths in the med graph."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import linalg, sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from avgraph.errors import AvgraphError
from avgraph.graphs.cooccurrence import node_names
from avgraph.progress import track
from avgraph.tokens.tagging import Writing
from avgraph.tokens.tokenizer import single_line

PENALTY = 0.3
MOST_FEATURES = 100_000  # in each view
MOST_TEXTS = 10_000  # the regression holds a few [texts, texts] matrices
_BLOCK = 4096


def _runs(parts: Sequence[str], longest: int) -> Iterator[str]:
    for size in range(1, longest + 1):
        yield from map(" ".join, zip(*(parts[start:] for start in range(size)), strict=False))


def _characters(writing: Writing) -> list[str]:
    line = single_line(writing.text)
    return [line[at : at + size] for size in (2, 3, 4) for at in range(len(line) - size + 1)]


VIEWS: dict[str, Callable[[Writing], object]] = {
    "characters": _characters,
    "words": lambda writing: _runs(writing.tokens.words, 2),
    "grammar": lambda writing: _runs(node_names(writing.tokens), 3),
}


@dataclass(frozen=True)
class Ngrams:
    """TF-IDF vectors with logarithmic counts, of length 1 in each view."""

    features: dict[str, list[str]]
    rarities: dict[str, np.ndarray]

    @classmethod
    def learn(cls, writings: Sequence[Writing]) -> tuple[Self, dict[str, sparse.csr_matrix]]:
        """Return the n-grams of these texts, and the texts' vectors."""
        if len(writings) > MOST_TEXTS:
            raise AvgraphError(f"Attribution's limit is {MOST_TEXTS:,} training texts. Use fewer.")
        features, rarities, vectors = {}, {}, {}
        for view in track(VIEWS, "Counting n-grams"):
            counter = CountVectorizer(analyzer=VIEWS[view], dtype=np.float32)
            counts = counter.fit_transform(writings)
            texts = counts.getnnz(axis=0)
            kept = np.sort(np.argsort(-texts, kind="stable")[:MOST_FEATURES])
            features[view] = counter.get_feature_names_out()[kept].tolist()
            rarities[view] = np.log((1 + len(writings)) / (1 + texts[kept]), dtype=np.float32) + 1
            vectors[view] = _weigh(counts[:, kept], rarities[view])
        return cls(features, rarities), vectors

    def vectors(self, writings: Sequence[Writing]) -> dict[str, sparse.csr_matrix]:
        return {
            view: _weigh(counter.transform(writings), self.rarities[view])
            for view, features in self.features.items()
            for counter in [CountVectorizer(analyzer=VIEWS[view], vocabulary=features, dtype="f")]
        }


def _weigh(counts: sparse.csr_matrix, rarities: np.ndarray) -> sparse.csr_matrix:
    counts.data = (1 + np.log(counts.data)) * rarities[counts.indices]
    return normalize(counts) if counts.shape[0] else counts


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


def ridge(kernel: np.ndarray, labels: np.ndarray, authors: int) -> np.ndarray:
    """Return each training text's weight for each author, from [texts, texts] products."""
    targets = np.eye(authors, dtype=kernel.dtype)[labels] - 1 / authors
    system = kernel + PENALTY * np.eye(len(kernel), dtype=kernel.dtype)
    return linalg.solve(system, targets, assume_a="pos")
