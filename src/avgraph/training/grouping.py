"""Fit where `cluster` cuts a tree, on piles of texts whose writers are known."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from avgraph.base.progress import track
from avgraph.corpus.records import Document
from avgraph.evidence.grouping import Columns, Cutter, Grouping, bcubed
from avgraph.evidence.linkage import cut_into
from avgraph.evidence.quality import Side
from avgraph.models.verifier import Model
from avgraph.tasks.likeness import (
    Distance,
    Reading,
    cut_measures,
    delta_products,
    readings_of,
    style_products,
    tree_of,
)
from avgraph.training.piles import SHAPES, draw_pile, draw_stock

PILES_EACH = 16  # from one stock
WORDS_A_STOCK = 120_000  # a kind of text with more words gives stocks of more shapes
# The verifier's ratios are not among these: they would join all who write in one house style.
FOR_GROUPS = ("merges", "few_texts", "likeness", "raw_likeness", "joined", "gap")
SHARPNESS = 4  # the power of BCubed F1 by which a cut counts as the right one
PENALTY = 1e-4


class Pile(NamedTuple):
    writers: list[int]
    texts: list[str]
    readings: list[Reading]


class Trial(NamedTuple):
    measures: Columns
    scores: np.ndarray  # each cut's BCubed F1
    writers: int


def train_grouping(model: Model, kinds: Mapping[str, Sequence[Document]], seed: int) -> Grouping:
    """The model must not have learnt from these authors."""
    styled, unstyled, delta = [], [], []
    for writers, texts, readings in draw_piles(model, kinds, seed):
        sides = [reading.side for reading in readings if reading.side]
        plain = [reading._replace(side=None) for reading in readings]
        styled.append(_trial(writers, style_products(readings, 1), "style", model, sides))
        unstyled.append(_trial(writers, style_products(plain, 1), "style"))
        delta.append(_trial(writers, delta_products(texts, 1), "delta"))
    return Grouping(
        verified=fit_cutter([trial for trial in styled if "ratio" in trial.measures]),
        unaided=fit_cutter(unstyled + styled),
        delta=fit_cutter(delta),
    )


def draw_piles(model: Model, kinds: Mapping[str, Sequence[Document]], seed: int) -> Iterator[Pile]:
    generator = random.Random(seed)
    shapes = cycle(SHAPES)
    for documents in track(kinds.values(), "Drawing piles"):
        words = sum(document.text.count(" ") for document in documents)
        for _ in range(np.clip(round(words / WORDS_A_STOCK), 1, len(SHAPES))):
            yield from _piles_of(model, draw_stock(documents, next(shapes), generator), generator)


def _piles_of(model: Model, passages: list[list[str]], generator: random.Random) -> Iterator[Pile]:
    stock = []
    for own in passages:
        usable = [t for t in model.language.annotate(own) if len(t) >= model.min_tokens]
        if usable:
            stock.append(list(zip(usable, readings_of(model, usable), strict=True)))
    for _ in range(PILES_EACH):
        drawn = draw_pile(list(map(len, stock)), generator)
        tokens, readings = zip(*(stock[writer][place] for writer, place in drawn), strict=True)
        yield Pile([writer for writer, _ in drawn], [own.text for own in tokens], list(readings))


def _trial(
    writers: list[int],
    blocks: np.ndarray,
    distance: Distance,
    model: Model | None = None,
    sides: Sequence[Side] = (),
) -> Trial:
    products = blocks.sum(0)
    merges = tree_of(products, distance)
    cuts = (cut_into(merges, count) for count in range(len(writers), 0, -1))
    scores = [bcubed(np.array(writers), np.array(groups)) for groups in cuts]
    return Trial(cut_measures(merges, products, model, sides), np.array(scores), len(set(writers)))


def fit_cutter(trials: Sequence[Trial]) -> Cutter:
    """It weighs the measures that the first trial has."""
    names = list(trials[0].measures)
    is_right = [np.arange(len(trial.scores), 0, -1) == trial.writers for trial in trials]
    writers = _fit_choice(names, [trial.measures for trial in trials], is_right)
    several = [trial for trial in trials if trial.writers > 1]
    groups = _fit_choice(
        [name for name in names if name in FOR_GROUPS],
        [{name: x[:-1] for name, x in trial.measures.items()} for trial in several],
        [trial.scores[:-1] ** SHARPNESS for trial in several],
    )
    return Cutter(writers=writers, groups=groups)


def _fit_choice(
    names: Sequence[str], choices: Sequence[Columns], rewards: Sequence[np.ndarray]
) -> dict[str, float]:
    """Maximise the mean log of the expected reward, which is the likelihood if one cut has any."""
    x = np.column_stack([np.concatenate([own[name] for own in choices]) for name in names])
    reward = np.concatenate(rewards)
    sizes = list(map(len, rewards))
    starts = np.cumsum([0, *sizes[:-1]])

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = x @ weights
        chances = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        chances /= np.add.reduceat(chances, starts).repeat(sizes)
        expected = np.add.reduceat(chances * reward, starts) + 1e-12
        gradient = (chances * (1 - reward / expected.repeat(sizes))) @ x / len(sizes)
        loss = PENALTY * weights @ weights / 2 - np.log(expected).mean()
        return loss, gradient + PENALTY * weights

    found = minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, found.x.round(3).tolist(), strict=True))
