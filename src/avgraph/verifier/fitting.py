"""Learn a space from texts of known authors."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import torch
from torch import Tensor

from avgraph.settings import VerifierSettings
from avgraph.splits.usable import Text
from avgraph.verifier.network import Corrector, train_corrector
from avgraph.verifier.space import Damping, Space, expected_root, main_directions, unit
from avgraph.verifier.vocabulary import LEAST_AUTHORS, LEAST_TEXTS, Passage, Vocabulary
from avgraph.weights import arrays_of


@dataclass(frozen=True)
class Sample:
    """Passages with numbered labels. A type of -1 is unknown."""

    passages: Sequence[Passage]
    authors: np.ndarray
    types: np.ndarray
    sources: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[Text], passages: Sequence[Passage]) -> Self:
        """A text with no source is taken to share one with its author's others of its type."""
        sources = [(t.author, t.source or t.discourse_type or t.doc_id) for t in texts]
        authors, types = [t.author for t in texts], [t.discourse_type for t in texts]
        return cls(passages, _numbered(authors), _numbered(types), _numbered(sources))

    def take(self, rows: np.ndarray) -> Self:
        passages = [self.passages[row] for row in rows]
        return type(self)(passages, self.authors[rows], self.types[rows], self.sources[rows])


def _numbered(labels: Sequence[Hashable]) -> np.ndarray:
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))} | {None: -1}
    return np.array([numbers[label] for label in labels])


def fit_space(
    vocabulary: Vocabulary, sample: Sample, piece_tokens: int, settings: VerifierSettings, seed: int
) -> Space:
    rates, used = _rates(vocabulary, sample)
    blank, no_rows = np.zeros_like(rates), np.zeros((0, len(rates)), dtype=np.float32)
    space = Space(
        vocabulary, rates, blank, blank, Damping(no_rows, blank[:0]), no_rows, piece_tokens
    )
    x = space.surprises(sample.passages)
    variance = x.var(0)
    # Halfway to z-scores: full ones would let rare features drown the common ones.
    space = replace(space, scale=used * (variance + 1e-12) ** -0.25)
    if "graph" in vocabulary.spans and settings.network_steps:
        space = replace(space, network=arrays_of(_fit_corrector(space, sample, settings, seed), ""))
        x = space.surprises(sample.passages)
    centre = x.mean(0)
    authorial = _shared_by_sources(x - centre, sample) / (x.var(0) + 1e-12)
    weights = np.sqrt((1 + settings.author_weighting * authorial).clip(0.2))
    space = replace(space, centre=centre, scale=(space.scale * weights).astype(np.float32))
    x = space.standardise(x)
    space = replace(space, damping=_damping(x, sample.authors, settings.damped_directions))
    sums, _, sizes = _sums(space.place(x), sample.authors)
    # An author with one text is left out: their mean would be that text's own vector.
    cohort = np.argsort(-sizes, kind="stable")[: min(settings.cohort, int((sizes > 1).sum()))]
    return replace(space, cohort=unit(sums[cohort]))


def _rates(vocabulary: Vocabulary, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
    """Return each feature's rate, and whether these texts alone would have chosen it."""
    counts = vocabulary.count(sample.passages)
    by_author = _sums(counts, sample.authors)[0]
    least_authors = min(LEAST_AUTHORS, len(by_author))
    used = ((counts > 0).sum(0) >= LEAST_TEXTS) & ((by_author > 0).sum(0) >= least_authors)
    used[[span.start for span in vocabulary.spans.values()]] = False
    return by_author.sum(0) / np.float32(sum(map(len, sample.passages))), used


def _sums(x: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the sum of each group's rows, the group of each row, and each group's size."""
    _, places, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.stack([x[places == group].sum(0) for group in range(len(sizes))]), places, sizes


def _shared_by_sources(x: np.ndarray, sample: Sample) -> np.ndarray:
    """Return each feature's covariance between texts of one author from different sources."""
    (by_author, _, authored), (by_source, _, sourced) = (
        _sums(x, groups) for groups in (sample.authors, sample.sources)
    )
    pairs = int(authored @ authored - sourced @ sourced)
    return (np.square(by_author).sum(0) - np.square(by_source).sum(0)) / max(pairs, 1)


def _damping(x: np.ndarray, authors: np.ndarray, most: int) -> Damping:
    """Damp the directions in which one author's own texts differ most: genre and topic."""
    sums, places, sizes = _sums(x, authors)
    residuals = x - (sums / sizes[:, None].astype(np.float32))[places]
    directions, values = main_directions(residuals, min(most, len(x) // 10))
    usual = values.sum() / len(x) + 1e-9
    return Damping(directions, (1 - (1 + values[: len(directions)] / usual) ** -0.5).astype("f"))


def _fit_corrector(
    space: Space, sample: Sample, settings: VerifierSettings, seed: int
) -> Corrector:
    """Train on random crops, with the linear model's scale and damping held fixed."""
    span = space.vocabulary.spans["graph"]
    rates, scale = space.rates[span], space.scale[span]
    linear = space.surprises(sample.passages)[:, span] * scale
    damping = _damping(unit(linear - linear.mean(0)), sample.authors, settings.damped_directions)
    directions, shares = map(torch.from_numpy, damping)
    generator = np.random.default_rng(seed)

    def vectors(corrector: Corrector, rows: np.ndarray) -> Tensor:
        crops = [random_crop(sample.passages[row], 0.7, generator) for row in rows]
        tokens = np.array([[len(crop)] for crop in crops], dtype=np.float32)
        counts = torch.from_numpy(space.vocabulary.count(crops)[:, span])
        expected = rates * tokens
        roots = counts.sqrt() * corrector(counts, torch.from_numpy(expected), space.wiring)
        x = (roots - torch.from_numpy(expected_root(expected))) * torch.from_numpy(
            scale / tokens**0.5
        )
        x = x - x.mean(0)
        return torch.nn.functional.normalize(x - (x @ directions.T * shares) @ directions)

    return train_corrector(vectors, sample.authors, sample.types, settings.network_steps, seed)


def random_crop(passage: Passage, least_share: float, generator: np.random.Generator) -> Passage:
    """Return a stretch of log-uniform length, from `least_share` of the passage to all of it."""
    length = max(1, round(len(passage) * min(least_share, 1) ** generator.random()))
    start = int(generator.integers(len(passage) - length + 1))
    return passage.cut(start, start + length)
