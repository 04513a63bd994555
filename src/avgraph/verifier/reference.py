"""Adapt a model to unlabelled texts of the case's kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from avgraph.progress import track
from avgraph.verifier.model import Model
from avgraph.verifier.space import Space, evidence
from avgraph.verifier.vocabulary import Passage

LEAST_TEXTS, MOST_TEXTS = 10, 400
MOST_PAIRS = 600


@dataclass(frozen=True)
class Reference:
    space: Space
    shift: float  # score * slope + shift puts strangers of this kind where training's were
    slope: float
    centre: np.ndarray
    least_likeness: float  # to `centre`, of nineteen in twenty of the reference texts
    texts: int

    @classmethod
    def fit(cls, model: Model, texts: Sequence[Passage]) -> Self:
        """Use the first piece of each text, so that no one writer dominates."""
        space, calibration = model.space, model.calibration
        pieces = (space.pieces([text])[0] for text in track(texts, "Reading reference texts"))
        vectors = np.concatenate([space.vectors([piece]) for piece in pieces])
        # A reference text would look too typical to a space that was adapted to it.
        generator, scores = np.random.default_rng(0), []
        size = min(max(len(vectors) // 5, 3), 20)
        for _ in range(min(MOST_PAIRS // (size * (size - 1) // 2), 30)):
            held_out, kept = np.split(generator.permutation(len(vectors)), [size])
            adapted = space.adapted(vectors[kept])
            styles = [adapted.style_at(x, 1) for x in adapted.adapt(vectors[held_out])]
            scores += [calibration.score(evidence(*pair)) for pair in combinations(styles, 2)]
        slope = min(1.0, calibration.stranger_deviation / (float(np.std(scores)) + 1e-9))
        shift = calibration.stranger_mean - slope * float(np.mean(scores))
        centre, count = vectors.mean(0), len(vectors)
        to_the_others = (count * vectors @ centre - 1) / (count - 1)
        least = max(float(np.quantile(to_the_others, 0.05)), 0)
        return cls(space.adapted(vectors), shift, slope, centre, least, count)

    def resembles(self, model: Model, texts: Sequence[Passage]) -> bool:
        """Tell whether texts are as like the reference texts as those are like each other."""
        return bool(model.space.style(texts).vector @ self.centre > self.least_likeness)
