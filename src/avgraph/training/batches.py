"""Which texts an encoder learns from at each step, and the loss that it learns by."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from avgraph.corpus.folds import partners
from avgraph.corpus.records import Document

MOST_TEXTS_EACH = 6


def balanced_rows(
    documents: Sequence[Document], rows: np.ndarray, count: int, seed: int
) -> np.ndarray:
    """Draw up to `count` rows, in which a type's share goes by the root of its size."""
    sizes = Counter(documents[row].discourse_type for row in rows)
    chances = np.array([sizes[documents[row].discourse_type] ** -0.5 for row in rows])
    generator = np.random.default_rng(seed)
    return generator.choice(rows, min(count, len(rows)), replace=False, p=chances / chances.sum())


class Batches:
    """Batches of writers of one discourse type, so that the type cannot tell them apart."""

    def __init__(self, documents: Sequence[Document], rows: np.ndarray, seed: int) -> None:
        self.documents, self.rows, self.seed = documents, rows, seed
        self.generator = random.Random(seed)
        self.own: dict[str | None, list[int]] = defaultdict(list)
        for row in rows.tolist():
            self.own[documents[row].author].append(row)
        writers: dict[str | None, dict[str | None, list[int]]] = defaultdict(dict)
        for row in rows.tolist():
            document = documents[row]
            if len(self.own[document.author]) > 1:
                writers[document.discourse_type].setdefault(document.author, []).append(row)
        self.types = [list(each.values()) for each in writers.values() if len(each) > 1]
        self.types = self.types or [[own for own in self.own.values() if len(own) > 1]]

    def balanced(self, count: int) -> np.ndarray:
        return balanced_rows(self.documents, self.rows, count, self.seed)

    def partners(self, row: int) -> list[int]:
        return partners(self.documents, row, self.own[self.documents[row].author])

    def draw(self, size: int) -> np.ndarray:
        """Return about `size` rows: a text by each writer, and some partners of that text."""
        (writers,) = self.generator.choices(self.types, [len(each) ** 0.5 for each in self.types])
        chosen = self.generator.sample(writers, min(size // 2, len(writers)))
        more, rows = min(size // len(chosen), MOST_TEXTS_EACH) - 1, []
        for first in map(self.generator.choice, chosen):
            others = self.partners(first)
            rows += [first, *self.generator.sample(others, min(more, len(others)))]
        return np.array(rows)

    def groups(self, most: int) -> list[list[int]]:
        """Deal about `most` rows into groups, each of one author. No row stands twice."""
        groups = []
        dealt: set[int] = set()
        for first in self.balanced(most).tolist():
            if len(dealt) >= most:
                break
            others = [row for row in self.partners(first) if row not in dealt]
            if others and first not in dealt:
                chosen = self.generator.sample(others, min(MOST_TEXTS_EACH - 1, len(others)))
                groups.append([first, *chosen])
                dealt.update(groups[-1])
        return groups

    def same_author(self, rows: np.ndarray) -> np.ndarray:
        """Return [rows, rows]."""
        authors = np.array([self.documents[row].author for row in rows])
        return authors[:, None] == authors

    def loss(self, logits: Tensor, rows: np.ndarray) -> Tensor:
        """Ask each text to be more like its author's others than like any stranger's."""
        sources = np.array([self.documents[row].source or f"\t{row}" for row in rows])
        same = torch.from_numpy(self.same_author(rows))
        wanted = same & torch.from_numpy(sources[:, None] != sources)
        if not wanted.any():
            wanted = same.clone().fill_diagonal_(False)
        strangers = logits.masked_fill(same, -1e4).logsumexp(1, keepdim=True)
        return torch.nn.functional.softplus(strangers - logits)[wanted].mean()
