"""Named measures of a case: how alike its two sides are, and the conditions of that likeness.

With one text on each side, no measure changes when the sides are swapped.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, NamedTuple, Self, TypeVar

import numpy as np
from pydantic import Field

from avgraph.base.sections import Section, Weight
from avgraph.encoders.encoder import Embedder
from avgraph.encoders.kind_space import KindSpace
from avgraph.evidence.overlap import PHRASES, in_common, runs_of, union
from avgraph.lang.labels import PUNCTUATION
from avgraph.lang.language import Language
from avgraph.lang.tokens import Tokens

Measures = dict[str, float]
AnEncoder = TypeVar("AnEncoder", bound=Embedder, covariant=True)
POOLING = 0.5  # two texts say more than one of double the length
WINDOWS = (400, 200, 100, 50, 20, 2)  # tokens; a divergence is comparable only at one length


class Usual(Section):
    """The divergences of unseen authors' texts, at one window."""

    means: list[Weight]
    deviations: list[Annotated[float, Field(gt=1e-9, lt=1e12)]]

    @classmethod
    def of(cls, divergences: np.ndarray) -> Self:
        deviations = divergences.std(0) + 1e-3
        return cls(means=divergences.mean(0).tolist(), deviations=deviations.tolist())


class Side(NamedTuple):
    """One text as the backend sees it, or the known texts together."""

    vector: np.ndarray
    common: np.ndarray  # its part in the main directions of the training texts
    genre: np.ndarray
    traits: Measures
    tokens: int
    runs: dict[int, np.ndarray]  # the distinct runs of words, by their size
    # For each size of phrase, how often two of its texts share one, or the halves of its one text
    repetition: dict[int, float]
    texts: int = 1
    cohesion: np.ndarray | None = None  # the mean likeness of two of its texts, in each part


@dataclass(frozen=True)
class FrontEnd(Generic[AnEncoder]):
    """From tokens to measures."""

    language: Language
    encoder: AnEncoder
    common: np.ndarray  # [directions, width]
    usual: dict[int, Usual]
    pooling: float  # a side's texts count by this power of their lengths
    kind_space: KindSpace | None = None

    def side(self, tokens: Tokens) -> Side:
        windows = sorted(window for window in self.usual if window <= len(tokens))[-1:]
        vector, genre, halves, divergences = self.encoder.embed(tokens, windows)
        traits = {"halves": halves} | self._novelties(divergences) | self._typing(tokens)
        if self.kind_space:
            traits |= self.kind_space.place(tokens)
        runs = runs_of(tokens)
        repetition = {
            size: _repetition([union([half]) for half in np.array_split(runs[size], 2)])
            for size in PHRASES
        }
        distinct = {size: union([hashes]) for size, hashes in runs.items()}
        return Side(vector, self.common @ vector, genre, traits, len(tokens), distinct, repetition)

    def _novelties(self, divergences: dict[int, np.ndarray]) -> Measures:
        """Tell how far each view lies beyond unseen authors' texts, in standard deviations."""
        views = max((len(usual.means) for usual in self.usual.values()), default=0)
        scores = np.zeros(views)
        for window, found in divergences.items():
            scores = (found - self.usual[window].means) / self.usual[window].deviations
        names = (f"{view}_novelty" for view in self.encoder.parts)
        return {"novelty": scores.sum() / max(views, 1)} | dict(zip(names, scores, strict=False))

    def _typing(self, tokens: Tokens) -> Measures:
        """Shares are given as roots, which tell none from a few."""
        count = len(tokens)
        return {
            "word_length": word_length(tokens),
            "personal": self.language.register(tokens).personal ** 0.5,
            "capitals": (len(tokens.capitals) / count) ** 0.5,
            "marks": (tokens.tags.count(PUNCTUATION) / count) ** 0.5,
        }

    def pooled(self, texts: Sequence[Side]) -> Side:
        if len(texts) == 1:
            return texts[0]
        lengths = np.array([text.tokens for text in texts])
        shares = lengths.clip(1).astype(np.float32) ** self.pooling
        shares /= shares.sum()
        vectors = np.stack([text.vector for text in texts])
        vector = shares @ vectors
        across_texts = vector**2 - shares**2 @ vectors**2
        traits = shares @ [list(text.traits.values()) for text in texts]
        return Side(
            vector,
            shares @ [text.common for text in texts],
            shares @ [text.genre for text in texts],
            dict(zip(texts[0].traits, traits, strict=True)),
            int(lengths.sum()),
            {size: union([text.runs[size] for text in texts]) for size in texts[0].runs},
            {size: _repetition([text.runs[size] for text in texts]) for size in PHRASES},
            len(texts),
            self._by_part(across_texts) / (1 - shares @ shares),
        )

    def _by_part(self, products: np.ndarray) -> np.ndarray:
        return np.array([products[part].sum() for part in self.encoder.parts.values()], float)

    def measure(self, a: Side, b: Side) -> Measures:
        """`a` is the known side."""
        products = a.vector * b.vector
        likeness = self._by_part(products)
        several = a.cohesion is not None
        # How much closer the questioned text is to the known texts than they are to each other
        excess = np.zeros_like(likeness) if a.cohesion is None else likeness - a.cohesion
        measures = {
            "likeness": likeness.sum(),
            "excess": excess.sum(),
            "cohesion": 0 if a.cohesion is None else a.cohesion.sum(),
            # A shared habit of typing puts much of the likeness in few features.
            "concentration": np.sqrt(products @ products),
            "absence_likeness": products @ (a.vector + b.vector < 0).astype(np.float32),
            "common_likeness": a.common @ b.common,
            "common_size": a.common @ a.common + b.common @ b.common,
            "known_common_size": several * (a.common @ a.common),
            "genre_likeness": a.genre @ b.genre,
            "genre_gap": np.square(a.genre - b.genre).sum(),
            "several": several,
            "texts": 1 - 1 / a.texts,
            "shorter": min(a.tokens, b.tokens),
            "longer": max(a.tokens, b.tokens),
        }
        for place, name in enumerate(self.encoder.parts):
            measures[f"{name}_likeness"] = likeness[place]
            measures[f"{name}_excess"] = excess[place]
        for name, value in a.traits.items():
            measures[name] = (value + b.traits[name]) / 2
            measures[f"{name}_gap"] = abs(value - b.traits[name])
        for size in PHRASES:
            measures[f"reuse{size}"] = _reuse(a, b, size)
        return {name: float(value) for name, value in measures.items()}


def word_length(tokens: Tokens) -> float:
    return sum(map(len, tokens.words)) / len(tokens)


def _repetition(texts: Sequence[np.ndarray]) -> float:
    """Return the share of the pairs of runs, from two different texts, that are the same run."""
    sizes = np.array(list(map(len, texts)), float)
    pairs = (sizes.sum() ** 2 - sizes @ sizes) / 2
    return (sizes.sum() - len(union(texts))) / max(pairs, 1)


def _reuse(a: Side, b: Side, size: int) -> float:
    """Tell how many more phrases two sides share than one writer's would, in Poisson deviations."""
    usual = a.repetition[size] if a.texts > 1 else (a.repetition[size] + b.repetition[size]) / 2
    shorter, longer = sorted((len(a.runs[size]), len(b.runs[size])))
    # A side cannot share more phrases than it has, however long the other is.
    expected = shorter * -np.expm1(-usual * longer)
    shared = in_common(b.runs[size], a.runs[size])
    return float(2 * (np.sqrt(shared + 0.5) - np.sqrt(expected + 0.5)))
