"""Group unsigned texts by writer, and choose the number of writers."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from avgraph.base.errors import AvgraphError, listing
from avgraph.base.progress import track
from avgraph.encoders.encoder import unit
from avgraph.encoders.word_sets import WIDTH, WordSetEncoder
from avgraph.evidence.cohort import among_themselves
from avgraph.evidence.linkage import Merge, average_linkage, branches, cut_tree
from avgraph.evidence.overlap import COPY_RUN, originals, word_runs
from avgraph.lang.tokens import Tokens
from avgraph.tasks.verify import Scorer

LEAST_TEXTS, FEW_TEXTS, MOST_TEXTS = 2, 6, 3000
SUBJECT_SHARE = 0.3  # as among candidates, the names and subjects that a writer keeps to count
# One writer's texts are so many standard deviations above the usual likeness. With few writers,
# their own pairs are much of what is usual, so that falls as a rough cut joins more of all pairs.
ONE_WRITER, JOINED_SHARE, ROUGH_CUT = (1.0, 0.3), (0.15, 0.3), 0.5
BLOCKS = 20  # of features
MOST_TRIED, TEXTS_TRIED = 10, 4  # groups, and texts of each


@dataclass(frozen=True)
class Clustering:
    """Texts grouped by writer.

    Attributes:
        clusters: Each text's group, from 1, by its name. One that cannot be read stands alone.
        warnings: Reasons to doubt the answer.
        names: The texts that were compared, in the order of `distances`.
        distances: [texts, texts], in standard deviations.
    """

    clusters: dict[str, int]
    warnings: list[str]
    names: list[str] = field(repr=False)
    distances: np.ndarray = field(repr=False)
    tree: list[Merge] = field(repr=False)
    support: list[float] = field(repr=False)  # the share of resamples that have each branch


def resamples_for(texts: int) -> int:
    return 100 if texts <= 300 else 25


def check_count(texts: int) -> None:
    if not LEAST_TEXTS <= texts <= MOST_TEXTS:
        raise AvgraphError(
            f"Grouping takes 2 to {MOST_TEXTS:,} usable texts, but there are {texts:,}."
        )


def cluster_texts(
    scorer: Scorer, names: Sequence[str], texts: Sequence[Tokens], foreign: Collection[str]
) -> Clustering:
    """`foreign` names the texts that were found to be in another language."""
    model = scorer.model
    usable = {
        name: tokens
        for name, tokens in zip(names, texts, strict=True)
        if name not in foreign
        and len(tokens) >= model.min_tokens
        and model.language.recognises(tokens)
    }
    warnings = []
    if unusable := [name for name in names if name not in usable]:
        warnings.append(f"Too short or not {model.language.name}, so alone: {listing(unusable)}.")
    check_count(len(usable))
    kept = list(usable.values())
    blocks = _block_products(scorer, kept)
    # Drafts and copies would pass for a very steady writer, so the usual likeness is without them.
    homes = originals([word_runs([tokens], COPY_RUN) for tokens in kept])
    distinct, places = np.unique(homes, return_inverse=True)
    if len(distinct) < len(kept):
        blocks = blocks[:, distinct[:, None], distinct]
        warnings.append(
            f"Drafts and copies count once: {len(kept) - len(distinct):,} joined another."
        )
    texts = [kept[place] for place in distinct]
    likeness = _likeness(blocks.sum(0), places)
    tree = average_linkage(likeness)
    if len(texts) < FEW_TEXTS:
        warnings.append("So few texts show no usual likeness, so only verdicts have joined them.")
        same = _same_author(scorer, [[tokens] for tokens in texts])
        writers = cut_tree(average_linkage(same), 0.5)
    else:
        own_tree = (
            average_linkage(likeness[np.ix_(distinct, distinct)])
            if len(texts) < len(kept)
            else tree
        )
        writers = _one_if_all_alike(scorer, texts, _writers(own_tree))
    groups = [writers[place] for place in places]
    found = dict(zip(usable, groups, strict=True))
    found |= {name: number for number, name in enumerate(unusable, start=max(groups) + 1)}
    distances = likeness.max() - likeness
    clusters = {name: found[name] for name in names}
    return Clustering(
        clusters, warnings, list(usable), distances, tree, _support(blocks, places, tree)
    )


def _block_products(scorer: Scorer, texts: Sequence[Tokens]) -> np.ndarray:
    """Return [blocks, texts, texts]: the products in each of some random shares of the features."""
    style = scorer.model.encoder
    subjects = WordSetEncoder.beyond(style.counts.vocabulary)
    vectors = np.empty((len(texts), style.width + WIDTH), np.float32)
    for vector, tokens in zip(vectors, track(texts, "Encoding"), strict=True):
        vector[: style.width] = (1 - SUBJECT_SHARE) ** 0.5 * unit(style.encode([tokens]))
        vector[style.width :] = SUBJECT_SHARE**0.5 * subjects.encode([tokens])
    blocks = np.empty((BLOCKS, len(texts), len(texts)), np.float32)
    for block in track(range(BLOCKS), "Comparing"):
        part = vectors[:, block::BLOCKS].copy()
        blocks[block] = part @ part.T
    return blocks


def _likeness(products: np.ndarray, places: np.ndarray) -> np.ndarray:
    """`products` are of the distinct texts, and `places` gives each text's original among them."""
    likeness = among_themselves(products) if len(products) > 1 else products
    np.fill_diagonal(likeness, likeness.max() + 1)
    return likeness[np.ix_(places, places)]


def _writers(tree: list[Merge]) -> list[int]:
    sizes, count = np.bincount(cut_tree(tree, ROUGH_CUT)), len(tree) + 1
    joined = sizes @ (sizes - 1) / count / (count - 1)
    return cut_tree(tree, float(np.interp(joined, JOINED_SHARE, ONE_WRITER)))


def _same_author(scorer: Scorer, groups: Sequence[Sequence[Tokens]]) -> np.ndarray:
    sides = [list(map(scorer.model.front.side, group)) for group in groups]
    same = np.zeros((len(groups), len(groups)))
    for a, b in combinations(range(len(groups)), 2):
        smaller, larger = sorted((sides[a], sides[b]), key=len)
        are_alike = [scorer.weigh(larger, text).is_alike for text in smaller]
        same[a, b] = same[b, a] = np.mean(are_alike) >= 0.5
    return same


def _one_if_all_alike(scorer: Scorer, texts: Sequence[Tokens], groups: list[int]) -> list[int]:
    """If one person wrote everything, the usual likeness is that person's, and splits nothing."""
    largest = [group for group, _ in Counter(groups).most_common(MOST_TRIED)]
    members = [[t for t, g in zip(texts, groups, strict=True) if g == n] for n in largest]
    same = _same_author(scorer, [own[:TEXTS_TRIED] for own in members])
    return [1] * len(groups) if 2 * same.sum() > len(same) * (len(same) - 1) else groups


def _support(blocks: np.ndarray, places: np.ndarray, tree: list[Merge]) -> list[float]:
    generator = np.random.default_rng(0)
    seen = Counter[int]()
    resamples = resamples_for(len(tree) + 1)
    for _ in track(range(resamples), "Resampling features"):
        times = generator.multinomial(BLOCKS, [1 / BLOCKS] * BLOCKS).astype(np.float32)
        seen.update(branches(average_linkage(_likeness(np.tensordot(times, blocks, 1), places))))
    return [seen[branch] / resamples for branch in branches(tree)]
