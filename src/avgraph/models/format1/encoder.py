"""The linear encoder as format 1 has it: other characters, and a network that rescales counts."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from avgraph.encoders import views
from avgraph.encoders.counts import CountEncoder
from avgraph.lang.tokens import Tokens
from avgraph.models.format1.correction import Wiring, correction

VIEW_WEIGHTS = {"graph": 1.0, "phrases": 1.0, "words": 1.0, "characters": 1.0, "punctuation": 0.5}


def _characters(tokens: Tokens, frequent: Collection[str]) -> views.Found:
    """Runs of two to four characters, across words and with names."""
    tail, features, places = " ", [], []
    for place, (word, start) in enumerate(zip(tokens.words, tokens.starts, strict=True)):
        letters = f"{tail}{word.capitalize() if tokens.text[start].isupper() else word} "
        for end in range(len(tail) + 1, len(letters) + 1):
            for size in range(2, min(end, 4) + 1):
                features.append(letters[end - size : end])
                places.append(place)
        tail = letters[-3:]
    yield features, places


VIEWS = views.VIEWS | {"characters": _characters}


@dataclass(frozen=True)
class CorrectedEncoder(CountEncoder):
    corrector: dict[str, np.ndarray]  # empty without a network

    @cached_property
    def _wiring(self) -> Wiring:
        return Wiring.of(self.vocabulary.features["graph"])

    def _roots(self, counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
        roots = np.sqrt(counts)
        if self.corrector:
            span = self.vocabulary.spans["graph"]
            roots[span] *= correction(self.corrector, counts[span], expected[span], self._wiring)
        return roots
