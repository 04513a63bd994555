"""Training texts typed again with random habits, for both encoders to learn to look past."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.corpus.records import Document
from avgraph.encoders.joint import Features
from avgraph.training.batches import balanced_rows
from avgraph.training.habits import draw_habit

MOST_TEXTS, TEXTS_A_HABIT = 6000, 5
LONGEST = 6000  # characters


class Retyped(NamedTuple):
    row: int
    before: Features
    after: Features


Group = list[Retyped]  # texts of one discourse type, with one habit


def retype(
    documents: Sequence[Document], read: Callable[[Iterable[str]], Iterator[Features]], seed: int
) -> list[Group]:
    """Retype half of a small corpus, or a sample of a large one."""
    count = min(MOST_TEXTS, len(documents) // 2)
    by_type = defaultdict(list)
    for row in balanced_rows(documents, np.arange(len(documents)), count, seed).tolist():
        by_type[documents[row].discourse_type].append(row)
    dealt = [
        rows[start : start + TEXTS_A_HABIT]
        for rows in by_type.values()
        for start in range(0, len(rows), TEXTS_A_HABIT)
    ]
    generator = random.Random(seed)
    groups = []
    for rows in track(dealt, "Adding habits of typing"):
        habit = draw_habit(generator)
        texts = [documents[row].text[:LONGEST] for row in rows]
        groups.append(list(map(Retyped, rows, read(texts), read(map(habit, texts)))))
    return groups


def among(groups: Sequence[Group], rows: np.ndarray) -> list[Group]:
    """Keep these rows' texts, so that an encoder learns nothing from held-out authors."""
    allowed = set(rows.tolist())
    kept = ([text for text in group if text.row in allowed] for group in groups)
    return [group for group in kept if group]
