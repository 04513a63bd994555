"""Texts that are nearly the same, and so must not stand on both sides of a split."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import HashingVectorizer

LEAST_JACCARD = 0.5


def near_duplicates(texts: Sequence[str]) -> np.ndarray:
    """Return [pairs, 2]: each two texts that share half of their word 5-grams, in both orders."""
    grams = HashingVectorizer(
        token_pattern=r"\w+", ngram_range=(5, 5), n_features=2**24, binary=True, norm=None
    ).transform(texts)
    shared = (grams @ grams.T).tocoo()
    sizes = grams.getnnz(axis=1)
    jaccard = shared.data / (sizes[shared.row] + sizes[shared.col] - shared.data)
    close = (jaccard >= LEAST_JACCARD) & (shared.row != shared.col)
    return np.column_stack([shared.row[close], shared.col[close]])


def related_groups(sources: Sequence[object], duplicates: np.ndarray) -> np.ndarray:
    """Number the groups that a shared source, unless it is None, or near-duplication ties."""
    first: dict[object, int] = {}
    ties = [
        (row, row if source is None else first.setdefault(source, row))
        for row, source in enumerate(sources)
    ]
    rows, columns = np.concatenate([ties, duplicates]).T
    links = sparse.coo_array((np.ones(len(rows)), (rows, columns)), shape=(len(sources),) * 2)
    return connected_components(links, directed=False)[1]
