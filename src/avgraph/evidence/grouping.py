"""Where to cut a tree of texts, and how sure that is: a conditional logit over all its cuts.

Cut k takes the k lowest merges, so the first leaves every text alone, and the last joins them all.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from avgraph.base.sections import Section, Weight
from avgraph.evidence.linkage import Merge, by_height, parts_of

Columns = dict[str, np.ndarray]  # each measure of each cut
PAIRS_TRIED = 3  # by the verifier, across each merge
CREDIBLE = 0.8  # the chance that a range holds the number of writers


class Count(NamedTuple):
    groups: int
    fewest: int
    most: int


class Cutter(Section):
    """The groups that serve best are not always as many as the writers, so each has its weights."""

    writers: dict[str, Weight]  # for the chance that a cut has as many groups as there are writers
    groups: dict[str, Weight]  # for the best cut, if there are several writers

    def __call__(self, measures: Columns) -> Count:
        writers, groups = (
            np.sum([weight * measures[name] for name, weight in weights.items()], axis=0)[::-1]
            for weights in (self.writers, self.groups)
        )
        chances = np.exp(writers - writers.max())  # of 1 writer, of 2, and so on
        chances /= chances.sum()
        best = 1 if chances[0] > 0.5 else 2 + int(groups[1:].argmax())
        fewest, most = 1 + chances.cumsum().searchsorted([(1 - CREDIBLE) / 2, (1 + CREDIBLE) / 2])
        return Count(best, min(int(fewest), best), max(int(most), best))


class Grouping(Section):
    """All that was fitted for `cluster`. Its measures mean the same for any encoder."""

    verified: Cutter  # with the verifier's ratios
    unaided: Cutter
    delta: Cutter


def measure_cuts(
    merges: Sequence[Merge],
    likeness: np.ndarray,
    products: np.ndarray,
    log10_lrs: np.ndarray | None,
) -> Columns:
    """`likeness` is the s-norm of `products`. Each merge may have a ratio from the verifier."""
    count = len(likeness)
    order = by_height(merges)
    parts = list(parts_of(merges))
    pairs = products[np.triu_indices(count, 1)]
    across = np.arcsinh([likeness[np.ix_(*both)].mean() for both in parts])
    raw = np.array([products[np.ix_(*both)].mean() for both in parts])
    joined = np.empty(len(merges))
    joined[order] = np.cumsum([len(parts[k][0]) * len(parts[k][1]) for k in order]) / len(pairs)
    of_merges = {
        "merges": 1,
        "few_texts": count**-0.5,
        "likeness": across,
        "raw_likeness": np.arcsinh((raw - pairs.mean()) / (pairs.std() + 1e-6)),
        # With few writers, their own pairs are much of what is usual, and seem less alike.
        "joined": np.sqrt(joined),
    }
    of_the_pile = {"one_writer": 1, "one_writer_of_few": count**-0.5}
    if log10_lrs is not None:
        # A kind of text shifts all its ratios, as those of the least alike texts show.
        ratios = np.arcsinh(log10_lrs)
        of_merges |= {"ratio": ratios, "ratio_over_root": ratios - ratios[-1]}
        of_the_pile |= {"one_writer_root_ratio": ratios[-1], "one_writer_ratio": ratios.mean()}
    groups = np.arange(count, 0, -1)
    measures = {
        "groups": np.log(groups),
        "all_alone": (groups == count) * 1.0,
        "gap": np.pad(-np.diff(across[order]), 1),  # in likeness, to the next merge
    }
    for name, values in of_merges.items():
        taken = np.broadcast_to(values, len(merges))[order].cumsum()
        measures[name] = np.append(0, taken) / count**0.5
    return measures | {name: (groups == 1) * float(x) for name, x in of_the_pile.items()}


def typical_pairs(merges: Sequence[Merge], likeness: np.ndarray) -> Iterator[list[tuple[int, int]]]:
    """Yield a few pairs of texts across each merge, evenly from the least alike to the most."""
    for left, right in parts_of(merges):
        ranked = likeness[np.ix_(left, right)].argsort(axis=None)
        count = min(PAIRS_TRIED, len(ranked))
        taken = ranked[(2 * np.arange(count) + 1) * len(ranked) // (2 * count)]
        yield [(left[pair // len(right)], right[pair % len(right)]) for pair in taken]


def bcubed(writers: np.ndarray, groups: np.ndarray) -> float:
    """Return the F1 of each text's precision and recall."""
    same_writer = np.equal.outer(writers, writers)
    same_group = np.equal.outer(groups, groups)
    both = (same_writer & same_group).sum(1)
    precision = np.mean(both / same_group.sum(1))
    recall = np.mean(both / same_writer.sum(1))
    return float(2 * precision * recall / (precision + recall))
