"""Group texts by writer, in a tree, and tell how sure its branches and its groups are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

import numpy as np

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.progress import track
from avgraph.evidence.grouping import Count
from avgraph.evidence.linkage import Merge, cut_into
from avgraph.evidence.notices import Notice, Warned
from avgraph.evidence.overlap import COPY_RUN, originals, word_runs
from avgraph.evidence.trees import Bootstrap, Tree
from avgraph.models.grouping import builtin_grouping
from avgraph.models.verifier import Model
from avgraph.tasks.annotation import AnnotatedText
from avgraph.tasks.likeness import (
    Distance,
    cut_measures,
    delta_products,
    distances_of,
    readings_of,
    style_products,
    tree_of,
)
from avgraph.tasks.pile import Pile

LEAST_TEXTS, MOST_TEXTS = 2, 3000
MOST_PRODUCTS, LEAST_BLOCKS, MOST_BLOCKS = 40_000_000, 10, 100  # these bound the memory


class Request(NamedTuple):
    distance: Distance = "style"
    groups: int | None = None  # None estimates their number
    authors: Mapping[str, str] = {}  # by the text's name. They only colour the figures

    def check(self, texts: int) -> None:
        if self.distance not in get_args(Distance):
            raise AvgraphError(f"The distance is style or delta, and not {self.distance!r}.")
        if not LEAST_TEXTS <= texts <= MOST_TEXTS:
            raise AvgraphError(
                f"Grouping takes 2 to {MOST_TEXTS:,} usable texts, but there are {texts:,}."
            )
        self.check_groups(texts)

    def check_groups(self, texts: int) -> None:
        if self.groups is not None and self.groups not in range(1, texts + 1):
            raise AvgraphError(
                f"Ask for 1 to {counted(texts, 'group')}, and not {self.groups!r}: no more than "
                "there are texts that can be read, and are no copies."
            )


@dataclass(frozen=True)
class Clustering(Warned):
    """Texts grouped by writer.

    Attributes:
        clusters: Each text's group, from 1, by its name. One that cannot be read stands alone.
        warnings: Reasons to doubt the answer.
        group_range: The fewest and the most writers that the compared texts may have. Unless the
            two are equal, the number of groups in `clusters` is no finding.
        names: The texts that were compared, in the order of `distances`.
        distances: [texts, texts], in standard deviations, or as Cosine Delta.
    """

    clusters: dict[str, int]
    warnings: list[Notice]
    group_range: tuple[int, int]
    names: list[str] = field(repr=False)
    distances: np.ndarray = field(repr=False)
    tree: Tree = field(repr=False)
    consensus: Tree = field(repr=False)
    request: Request = field(repr=False)


class _Linked(NamedTuple):
    blocks: np.ndarray  # [blocks, texts, texts]
    merges: list[Merge]
    writers: Count


def resamples_for(texts: int) -> int:
    return 100 if texts <= 300 else 25


def cluster_texts(pile: Pile, request: Request) -> Clustering:
    model, texts, names = pile.model, pile.texts, pile.usable
    request.check(len(names))
    warnings = []
    if unusable := sorted(texts.keys() - names, key=list(texts).index):
        cause = f"Too short or not {pile.language.name}, so alone: {listing(unusable)}."
        warnings.append(Notice("skipped_texts", cause))
    # Drafts and copies would pass for a very steady writer, so the tree is grown without them.
    homes = originals([word_runs([texts[name].tokens], COPY_RUN) for name in names])
    distinct, places = np.unique(homes, return_inverse=True)
    if copies := [name for place, name in enumerate(names) if homes[place] != place]:
        cause = f"Drafts and copies count once, so these joined another: {listing(copies)}."
        warnings.append(Notice("near_copies", cause))
    request.check_groups(len(distinct))
    originals_only = [texts[names[place]] for place in distinct]
    blocks, merges, count = _linked(model, originals_only, request.distance)
    warnings += _doubts(count, request.groups)
    groups = cut_into(merges, request.groups or count.groups)
    homes_of = {name: groups[place] for name, place in zip(names, places, strict=True)}
    numbers = {home: n for n, home in enumerate(dict.fromkeys(homes_of.values()), start=1)}
    found = {name: numbers[home] for name, home in homes_of.items()}
    found |= {name: number for number, name in enumerate(unusable, start=len(numbers) + 1)}
    bootstrap = _bootstrap(blocks, request.distance, resamples_for(len(names)))
    twins = [np.flatnonzero(places == place).tolist() for place in range(len(distinct))]
    return Clustering(
        {name: found[name] for name in texts},
        warnings,
        (count.fewest, count.most),
        names,
        distances_of(blocks.sum(0), request.distance)[np.ix_(places, places)],
        bootstrap.supported(merges).with_twins(twins),
        bootstrap.consensus().with_twins(twins),
        request,
    )


def _linked(model: Model | None, texts: Sequence[AnnotatedText], distance: Distance) -> _Linked:
    if len(texts) == 1:
        return _Linked(np.ones((1, 1, 1), np.float32), [], Count(1, 1, 1))
    block_count = int(np.clip(MOST_PRODUCTS // len(texts) ** 2, LEAST_BLOCKS, MOST_BLOCKS))
    if distance == "delta":
        readings = []
        blocks = delta_products([text.prose.blanked() for text in texts], block_count)
    else:
        readings = readings_of(model, [text.tokens for text in texts])
        blocks = style_products(readings, block_count)
    products = blocks.sum(0)
    merges = tree_of(products, distance)
    measures = cut_measures(merges, products, model, [own.side for own in readings if own.side])
    fitted = builtin_grouping()
    of_style = fitted.verified if "ratio" in measures else fitted.unaided
    cutter = fitted.delta if distance == "delta" else of_style
    return _Linked(blocks, merges, cutter(measures))


def _bootstrap(blocks: np.ndarray, distance: Distance, resamples: int) -> Bootstrap:
    count = len(blocks)
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, resamples)
    resampled = (np.tensordot(times, blocks, 1) for times in draws.astype(np.float32))
    trees = (tree_of(products, distance) for products in resampled)
    return Bootstrap(blocks.shape[1], track(trees, "Resampling features", resamples))


def _doubts(count: Count, asked: int | None) -> list[Notice]:
    is_open = count.fewest < count.most
    writers = f"{count.fewest:,} to " * is_open + counted(count.most, "writer")
    if asked and not count.fewest <= asked <= count.most:
        return [Notice("uncertain_groups", f"The texts themselves point to {writers}.")]
    if is_open and not asked:
        cure = "Go by the branches of the consensus tree or, if you know the number, give --groups."
        cause = f"The number of groups is uncertain: there may be {writers}."
        return [Notice("uncertain_groups", f"{cause} {cure}")]
    return []
