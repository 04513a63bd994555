"""The comparison's folds and pairs."""

from collections.abc import Sequence
from pathlib import Path

from avgraph.benchmark import schemas
from avgraph.corpus import tables
from avgraph.corpus.folds import author_folds, matched_pairs
from avgraph.corpus.records import Document


def write_folds(
    texts: Sequence[Document], count: int, pairs_each: int, seed: int, folds: Path, pairs: Path
) -> None:
    """Write the fold of each text, and each fold's pairs."""
    dealt = author_folds(texts, count, least_authors=max(2 * count, 8))
    homes = ((texts[row].doc_id, fold) for fold, rows in enumerate(dealt) for row in rows)
    tables.write_rows(folds, schemas.FOLDS, homes)
    tables.write_rows(
        pairs,
        schemas.FOLD_PAIRS,
        (
            (fold, texts[a].doc_id, texts[b].doc_id, texts[a].author == texts[b].author)
            for fold, rows in enumerate(dealt)
            for a, b in matched_pairs(texts, rows, pairs_each, seed)
        ),
    )
