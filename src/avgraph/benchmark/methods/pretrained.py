"""A Hugging Face encoder: the cosine of texts' mean states, centred on the training texts."""

from collections.abc import Sequence

import numpy as np
from sklearn.preprocessing import normalize

from avgraph.corpus.records import Case, Document
from avgraph.papers.poster.encoder import SentenceEncoder, frozen_vectors

CENTRING_TEXTS = 100


class Pretrained:
    def __init__(self, model: str, precision: str = "float32", device: str = "cpu") -> None:
        self.encoder = SentenceEncoder(model)
        self.precision = precision
        self.device = device

    def fit(self, documents: Sequence[Document]) -> None:
        spread = documents[:: len(documents) // CENTRING_TEXTS + 1]
        self.centre = self._vectors([document.text for document in spread]).mean(0)

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        texts = list(dict.fromkeys(t for case in cases for t in (*case.known, case.questioned)))
        found = dict(zip(texts, normalize(self._vectors(texts) - self.centre), strict=True))
        known = normalize([np.mean([found[text] for text in case.known], 0) for case in cases])
        return np.einsum("ij,ij->i", known, [found[case.questioned] for case in cases])

    def _vectors(self, texts: list[str]) -> np.ndarray:
        return frozen_vectors(self.encoder, texts, self.precision, self.device)
