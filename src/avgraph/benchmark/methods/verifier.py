"""avgraph's own verifier: whole, and from the graphs alone."""

from collections.abc import Sequence
from typing import Any, ClassVar

from avgraph.benchmark.memory import Memory
from avgraph.benchmark.methods.builtin import Builtin
from avgraph.corpus.records import Document
from avgraph.lang.detection import main_language
from avgraph.tasks.choice import Choice
from avgraph.tasks.router import Router
from avgraph.training.settings import VerifierSettings
from avgraph.training.verifier import train_verifier


class Verifier(Builtin):
    changes: ClassVar[dict[str, Any]] = {}

    def __init__(self, verifier: dict[str, Any], min_tokens: int, seed: int) -> None:
        self.settings = VerifierSettings(**verifier | self.changes)
        self.min_tokens = min_tokens
        self.seed = seed
        self.budget = "{}"
        self.memory = Memory()
        self.reference = ""

    def fit(self, documents: Sequence[Document]) -> None:
        language = main_language(document.text for document in documents)
        options = self.settings, self.min_tokens, self.seed, "a fold", language
        self.router = Router(Choice(train_verifier(list(documents), *options), keep_all=True))


class GraphNetwork(Verifier):
    changes: ClassVar = {"views": ["graph"]}


class LinearGraph(Verifier):
    changes: ClassVar = {"views": ["graph"], "network_steps": 0}
