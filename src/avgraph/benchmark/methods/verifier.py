"""avgraph's own verifier: whole, and from the graphs alone."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from avgraph.corpus.records import Case, Document
from avgraph.tasks.verify import Judge
from avgraph.training.settings import VerifierSettings
from avgraph.training.verifier import train_verifier


class Verifier:
    calibrated = True
    changes: ClassVar[dict[str, Any]] = {}

    def __init__(self, verifier: dict[str, Any], min_tokens: int, seed: int) -> None:
        self.settings = VerifierSettings(**verifier | self.changes)
        self.min_tokens, self.seed = min_tokens, seed

    def fit(self, documents: Sequence[Document]) -> None:
        model = train_verifier(list(documents), self.settings, self.min_tokens, self.seed, "a fold")
        self.judge = Judge(model)

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return np.array([verdict.log10_lr for verdict in self.judge.decide_all(cases)])


class GraphNetwork(Verifier):
    changes: ClassVar = {"views": ["graph"]}


class LinearGraph(Verifier):
    changes: ClassVar = {"views": ["graph"], "network_steps": 0}
