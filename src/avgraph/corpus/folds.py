"""Folds of authors, kinds of text, and the texts that make a fair pair."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from avgraph.base.errors import AvgraphError, counted
from avgraph.corpus.records import Document


def author_folds(texts: Sequence[Document], folds: int, least_authors: int = 4) -> list[np.ndarray]:
    """Deal the sorted authors out in turn, at least two to a fold. Return each fold's rows."""
    rows = defaultdict(list)
    for row, text in enumerate(texts):
        rows[str(text.author)].append(row)
    able = sorted(author for author in rows if len(rows[author]) > 1)
    if len(able) < least_authors:
        raise AvgraphError(
            f"The corpus has {counted(len(able), 'author')} with two or more usable texts, but "
            f"{least_authors} are needed, so that some can be held out. Add authors or texts."
        )
    folds = min(folds, len(able) // 2)
    authors = able + sorted(rows.keys() - set(able))
    return [np.sort(np.concatenate([rows[a] for a in authors[n::folds]])) for n in range(folds)]


def kinds_of(documents: Sequence[Document]) -> np.ndarray:
    """Number each text's kind: its author's main discourse type, with those that go with it.

    Two types are of one kind, as the genres of books are, if a quarter of the authors of one also
    write the other.
    """
    authors, types = (
        np.unique([str(getattr(document, column)) for document in documents], return_inverse=True)[
            1
        ]
        for column in ("author", "discourse_type")
    )
    texts = sparse.csr_array((np.ones(len(documents)), (authors, types)))
    writes = texts.sign()
    shared = (writes.T @ writes).toarray()
    kinds = connected_components(4 * shared >= shared.diagonal(), directed=False)[1]
    return kinds[texts.argmax(1)[authors]]


def partners(documents: Sequence[Document], row: int, own: Sequence[int]) -> list[int]:
    """Return the author's other texts: of other types, or else of other sources, or else any."""
    first, others = documents[row], [other for other in own if other != row]
    apart = [o for o in others if first.source is None or first.source != documents[o].source]
    crossing = [o for o in apart if documents[o].discourse_type != first.discourse_type]
    return crossing or apart or others
