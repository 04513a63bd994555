"""LambdaG (Nini et al.), from its package: order 10, 30 reference samples, on POSNoise text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from lambdag import LambdaGMethod
from posnoise import POSNoise

from avgraph.base.progress import track
from avgraph.benchmark.method import joined
from avgraph.corpus.records import Case, Document
from avgraph.lang.english.spacy_model import load_pipeline


class LambdaG:
    budget = "{}, 100 of them as reference"

    def __init__(self, seed: int) -> None:
        self.seed, self.mask = seed, cache(self._mask)
        self.masker = POSNoise(nlp_model=load_pipeline("parser", "ner"))
        self.method = LambdaGMethod("tokens", 10, "kneser_ney", True, True, 30, random_seed=seed)

    def fit(self, documents: Sequence[Document]) -> None:
        self.reference = defaultdict(list)
        rows = np.random.default_rng(self.seed).permutation(len(documents))[:100]
        for document in track([documents[row] for row in rows], "Masking"):
            self.reference[document.author].append(self.mask(document.text))

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        # No author need be named, since none of a case's is in the reference.
        problems = [(self.mask(a), "", self.mask(b), "") for a, b in map(joined, cases)]
        return self.method.lambdag(problems, self.reference)

    def _mask(self, text: str) -> str:
        # The package splits on white space alone, so marks are set apart first.
        masked = self.masker.pos_noise(" ".join(text.replace("<nl>", " ").split()))
        return " ".join(re.findall(r"[\w']+|\S", masked))
