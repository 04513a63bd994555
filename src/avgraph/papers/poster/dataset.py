"""A corpus as attribution's jobs read it: texts, authors and splits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.corpus import tables
from avgraph.papers.poster import schemas


@dataclass(frozen=True)
class Dataset:
    """The texts that are long enough to be read, in the order of the split table."""

    doc_ids: list[str]
    texts: list[str]
    splits: np.ndarray  # [texts]
    labels: np.ndarray  # [texts], places in `authors`; -1 for an author with no training text
    authors: list[str]

    @classmethod
    def read(cls, documents: Path, split: Path, lengths: Path, min_tokens: int) -> Self:
        known = {row[0]: row[1:] for row in tables.read_rows(documents, "doc_id", "author", "text")}
        tokens = tables.read_column(lengths, "tokens")
        rows = [row for row in tables.read_rows(split) if tokens[row[0]] >= min_tokens]
        if not any(part == "test" for _, part in rows):
            raise AvgraphError(f"Every test text is under {min_tokens} tokens. Add a longer one.")
        authors = sorted({known[doc_id][0] for doc_id, part in rows if part == "train"})
        numbers = {author: number for number, author in enumerate(authors)}
        return cls(
            [doc_id for doc_id, _ in rows],
            [known[doc_id][1] for doc_id, _ in rows],
            np.array([part for _, part in rows]),
            np.array([numbers.get(known[doc_id][0], -1) for doc_id, _ in rows]),
            authors,
        )

    def rows(self, *splits: str) -> np.ndarray:
        """Return the texts of these splits. Only a test text may have an unknown author."""
        chosen = np.isin(self.splits, splits)
        return np.flatnonzero(chosen if splits == ("test",) else chosen & (self.labels >= 0))

    def texts_at(self, rows: Iterable[int]) -> list[str]:
        return [self.texts[row] for row in rows]

    def write_scores(
        self, path: Path, rows: Sequence[int] | np.ndarray, scores: np.ndarray
    ) -> None:
        """Write [rows, authors] scores. The highest of a text names its predicted author."""
        tables.write_rows(
            path,
            schemas.AUTHOR_SCORES,
            (
                (str(self.splits[row]), self.doc_ids[row], author, score)
                for row, line in zip(rows, scores.tolist(), strict=True)
                for author, score in zip(self.authors, line, strict=True)
            ),
        )

    def read_scores(self, path: Path, split: str) -> np.ndarray:
        rows = tables.read_rows(path, "split", "score")
        scores = [score for part, score in rows if part == split]
        return np.reshape(scores, (-1, len(self.authors)))
