"""The built-in models, or a saved verifier. They take nothing from a corpus but reference texts."""

import random
from collections.abc import Sequence

import numpy as np

from avgraph.base.errors import counted
from avgraph.base.files import digest
from avgraph.base.progress import track
from avgraph.benchmark.memory import Memory
from avgraph.corpus.records import Case, Document
from avgraph.corpus.sampling import draw_writers
from avgraph.evidence.quality import Measures
from avgraph.tasks.choice import Choice
from avgraph.tasks.router import Router

TEXTS_A_WRITER = 3


class Builtin:
    """The reference is so many unnamed `texts`, or three texts each by so many named `writers`."""

    calibrated = True

    def __init__(
        self,
        model: str = "builtin",
        texts: int = 0,
        writers: int = 0,
        seed: int = 0,
        memory: Memory | None = None,
    ) -> None:
        self.choice = Choice.of(model, None, False)
        self.texts = texts
        self.writers = writers
        self.seed = seed
        self.memory = memory or Memory()

    def fit(self, documents: Sequence[Document]) -> None:
        if self.writers:
            group = next(draw_writers(documents, self.writers, TEXTS_A_WRITER, seed=self.seed), [])
            drawn = [documents[row] for own in group for row in (*own.known, own.questioned)]
        else:
            drawn = random.Random(self.seed).sample(documents, min(len(documents), self.texts))
            drawn = [Document(document.text) for document in drawn]
        self.router = Router(self.choice, drawn)
        self.reference = digest(*(f"{text.author} {text.source} {text.text}" for text in drawn))
        self.budget = counted(len(drawn), "reference text") if drawn else "no texts"

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return np.array(list(map(self._ratio, track(cases, "Scoring"))))

    def _ratio(self, case: Case) -> float:
        def measure() -> tuple[str | None, Measures]:
            scorer, measured = self.router.measure(case)
            return scorer.model.language.code if scorer else None, measured.measures

        texts = [self.reference, *case.known, case.questioned]
        language, measures = self.memory.recall(texts, measure)
        return (
            self.router.scorer(language).decide(measures).log10_lr if language and measures else 0.0
        )
