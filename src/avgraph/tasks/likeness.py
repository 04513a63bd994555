"""How alike the texts of a pile are, kept in blocks of features that a bootstrap can resample."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.encoders.collection import Counts, count_characters, count_shapes, count_words, tf_idf
from avgraph.encoders.delta import fit_delta
from avgraph.encoders.word_sets import WordSetEncoder
from avgraph.evidence.cohort import among_themselves
from avgraph.evidence.grouping import Columns, measure_cuts, typical_pairs
from avgraph.evidence.linkage import Linkage, Merge, link
from avgraph.evidence.quality import Side
from avgraph.lang.tokens import Tokens
from avgraph.models.verifier import Model
from avgraph.tasks.verify import Scorer

Distance = Literal["style", "delta"]
LINKAGES: dict[Distance, Linkage] = {"style": "average", "delta": "ward"}  # Ward's is stylo's
# Runs of characters beat the model in very short texts, but follow the genre in long ones.
EVEN_TOKENS = 70  # of a text in which the two weigh the same
MINOR_WEIGHT = 0.3  # of the words, and of the shapes, beside those two together


class Reading(NamedTuple):
    tokens: int
    characters: Counts
    words: Counts  # with a model only the uncommon ones: the names and subjects that it plays down
    shapes: Counts  # they stand in for a model
    side: Side | None


def readings_of(model: Model | None, texts: Sequence[Tokens]) -> list[Reading]:
    common = WordSetEncoder.beyond(model.encoder.counts.vocabulary).common if model else ()
    return [
        Reading(
            len(tokens),
            count_characters(tokens),
            count_words(tokens, common),
            count_shapes(tokens),
            model.front.side(tokens) if model else None,
        )
        for tokens in track(texts, "Encoding")
    ]


def style_products(texts: Sequence[Reading], blocks: int) -> np.ndarray:
    """Return [blocks, texts, texts]. Three views add up, each scaled so that all spread alike."""
    vectors = [text.side.vector for text in texts if text.side]
    tokens = float(np.median([text.tokens for text in texts]))
    style = tokens / (tokens + EVEN_TOKENS) if vectors else 0
    total = _counted([text.characters for text in texts], blocks, 1 - style)
    total += _counted([text.words for text in texts], blocks, MINOR_WEIGHT)
    if vectors:
        products = _products(vectors, blocks)
        products /= _sizes(products.sum(0))
        total += _scaled(products, style)
    else:
        total += _counted([text.shapes for text in texts], blocks, MINOR_WEIGHT)
    return total


def delta_products(texts: Sequence[str], blocks: int) -> np.ndarray:
    return _products(fit_delta(texts)(texts).astype(np.float32), blocks)


def _counted(texts: Sequence[Counts], blocks: int, weight: float) -> np.ndarray:
    return _scaled(_products(tf_idf(texts), blocks), weight)


def _products(vectors: np.ndarray | Sequence[np.ndarray], blocks: int) -> np.ndarray:
    products = np.empty((blocks, len(vectors), len(vectors)), np.float32)
    for block in track(range(blocks), "Comparing"):
        part = np.array([vector[block::blocks] for vector in vectors])
        products[block] = part @ part.T
    return products


def _sizes(products: np.ndarray) -> np.ndarray:
    """Return what divides products to give cosines."""
    lengths = np.sqrt(products.diagonal()).clip(1e-9)
    return np.outer(lengths, lengths)


def _scaled(blocks: np.ndarray, weight: float) -> np.ndarray:
    products = blocks.sum(0)
    apart = ~np.eye(len(products), dtype=bool)
    usual = products.sum(1, where=apart) / max(len(products) - 1, 1)
    blocks *= weight / (np.std(products - usual - usual[:, None], where=apart) + 1e-6)
    return blocks


def distances_of(products: np.ndarray, distance: Distance) -> np.ndarray:
    if distance == "delta" or len(products) == 1:  # one text has no cohort
        distances = (1 - products / _sizes(products)).clip(0)
    else:
        likeness = among_themselves(products)
        distances = likeness.max() + 1 - likeness
    np.fill_diagonal(distances, 0)
    return distances


def tree_of(products: np.ndarray, distance: Distance) -> list[Merge]:
    return link(distances_of(products, distance), LINKAGES[distance])


def cut_measures(
    merges: Sequence[Merge], products: np.ndarray, model: Model | None, sides: Sequence[Side]
) -> Columns:
    """They include the verifier's ratios, unless there is none or it declines most pairs."""
    likeness = among_themselves(products)
    ratios = None
    if model and model.backend.alone and sides:
        scorer = Scorer(model)
        decisions = [
            [scorer.weigh([sides[a]], sides[b]) for a, b in pairs]
            for pairs in track(typical_pairs(merges, likeness), "Verifying", len(merges))
        ]
        if np.mean(["outside_domain" in d.codes for own in decisions for d in own]) <= 0.5:
            ratios = np.array([np.mean([decision.score for decision in own]) for own in decisions])
    return measure_cuts(merges, likeness, products, ratios)
