"""The built-in models, which learn nothing from the corpus: alone, and with reference texts."""

import random
from collections.abc import Sequence

import numpy as np

from avgraph.base.progress import track
from avgraph.corpus.records import Case, Document
from avgraph.tasks.choice import Choice
from avgraph.tasks.panel import Panel

REFERENCE_TEXTS = 50


class Builtin:
    calibrated = True

    def fit(self, documents: Sequence[Document]) -> None:
        self.panel = Panel(Choice())

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return np.array([self.panel.verify(case).log10_lr for case in track(cases, "Judging")])


class Referred(Builtin):
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def fit(self, documents: Sequence[Document]) -> None:
        drawn = random.Random(self.seed).sample(documents, min(len(documents), REFERENCE_TEXTS))
        self.panel = Panel(Choice(), [document.text for document in drawn])
