"""Author-disjoint folds, with pairs whose discourse types say nothing about their label."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from avgraph.base.errors import AvgraphError, counted
from avgraph.corpus.records import Document
from avgraph.corpus.usable import differ_in_type

ATTEMPTS = 100  # draws without a new pair, after which an author has no more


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


def matched_pairs(texts: Sequence[Document], rows: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Return up to [count, 2] of `rows`: a same-author pair, then its control, and so on.

    The control keeps the first text, and has a stranger's text of the second one's type. Authors
    take turns. Their two texts differ in type where they can, or else in source where they can.
    """
    generator = random.Random(seed)
    by_author, by_type = defaultdict(list), defaultdict(list)
    for row in rows.tolist():
        by_author[texts[row].author].append(row)
        by_type[texts[row].discourse_type].append(row)

    def draw(own: list[int], strictness: int) -> list[tuple[int, int]]:
        for _ in range(ATTEMPTS):
            first, second = generator.sample(own, 2)
            a, b = texts[first], texts[second]
            other = generator.choice(by_type[b.discourse_type] if strictness else rows.tolist())
            apart = [True, True, a.source is None or a.source != b.source, differ_in_type(a, b)]
            drawn = [(first, second), (first, other)]
            keys = set(map(frozenset, drawn))
            if all(apart[: strictness + 1]) and texts[other].author != a.author and not keys & seen:
                seen.update(keys)
                return drawn
        return []

    pairs: list[tuple[int, int]] = []
    seen: set[frozenset[int]] = set()
    for strictness in (3, 2, 1, 0):
        authors = [own for _, own in sorted(by_author.items()) if len(own) > 1]
        while authors and len(pairs) < count:
            turns = [(own, draw(own, strictness)) for own in authors]
            pairs += [pair for _, drawn in turns for pair in drawn]
            authors = [own for own, drawn in turns if drawn]
        if pairs:
            break
    return np.array(pairs[: count - count % 2]).reshape(-1, 2)


def matched_cases(
    texts: Sequence[Document], rows: np.ndarray, count: int, known: int, seed: int
) -> list[tuple[int, ...]]:
    """Return `matched_pairs` with up to so many known texts. A case's last row is questioned."""
    generator, by_author, cases = random.Random(seed), defaultdict(list), []
    for row in rows.tolist():
        by_author[texts[row].author].append(row)
    for (first, true), (_, stranger) in matched_pairs(texts, rows, count, seed).reshape(-1, 2, 2):
        others = [r for r in partners(texts, true, by_author[texts[true].author]) if r != first]
        more = generator.sample(others, min(known - 1, len(others)))
        cases += [(first, *more, true), (first, *more, stranger)]
    return cases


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
