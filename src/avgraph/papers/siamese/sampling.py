"""Balanced pairs of one part's texts, drawn without listing all that there are."""

import math
import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, combinations, islice, product, starmap
from typing import NamedTuple

from avgraph.corpus.records import Document
from avgraph.corpus.usable import by_author, differ_in_type, share_source

Pair = tuple[str, str, bool]
Sides = tuple[Document, Document]


class PairRule(NamedTuple):
    """What a corpus allows us to ask of its pairs."""

    across_types: bool
    across_sources: bool  # of a same-author pair

    @classmethod
    def strictest(cls, texts: list[Document], authors: int, across_types: bool) -> "PairRule":
        """Return the strictest rule under which so many authors have a pair. Sources come first."""
        groups = by_author(texts).values()
        across_types &= any(text.discourse_type for text in texts)
        for sources, types in product((True, False), (across_types, False)):
            if sum(map(cls(types, sources).has_pair, groups)) >= authors:
                return cls(types, sources)
        return cls(across_types=False, across_sources=True)

    def allows(self, a: Document, b: Document) -> bool:
        if self.across_sources and a.author == b.author and share_source(a, b):
            return False
        return not self.across_types or differ_in_type(a, b) or differ_in_type(b, a)

    def has_pair(self, own: list[Document]) -> bool:
        # Two texts of each type and source stand for all of them.
        labelled = defaultdict(list)
        for text in own:
            labelled[text.discourse_type, text.source].append(text)
        some = [text for alike in labelled.values() for text in alike[:2]]
        return any(starmap(self.allows, combinations(some, 2)))


def within_source(pairs: list[Pair], texts: list[Document]) -> set[Pair]:
    by_id = {text.doc_id: text for text in texts}
    return {
        (a, b, same)
        for a, b, same in pairs
        if same and a in by_id and b in by_id and share_source(by_id[a], by_id[b])
    }


def balanced_pairs(
    texts: list[Document],
    given: list[Pair],
    limit: int,
    rule: PairRule,
    seed: str,
    matched: bool = False,
) -> list[Pair]:
    """Return the largest balanced set within the limit: given pairs first, then sampled ones.

    If `matched`, each same-author pair is followed by a negative of the same two discourse types.
    """
    generator = random.Random(seed)
    type_of = {text.doc_id: text.discourse_type or "" for text in texts}
    given = [pair for pair in given if pair[0] in type_of and pair[1] in type_of]
    unfair = within_source(given, texts) if rule.across_sources else set()
    given = [pair for pair in given if pair not in unfair]
    generator.shuffle(given)
    taken = {frozenset(pair[:2]) for pair in given}

    def candidates(same: bool, first: list[Pair], drawn: Iterable[Sides]) -> Iterator[Pair]:
        sampled = (
            (a.doc_id, b.doc_id, same)
            for a, b in drawn
            if (a.author == b.author) == same
            and rule.allows(a, b)
            and frozenset((a.doc_id, b.doc_id)) not in taken
        )
        return chain((pair for pair in first if pair[2] == same), sampled)

    def types_of(pair: Pair) -> tuple[str, ...]:
        return tuple(sorted((type_of[pair[0]], type_of[pair[1]]))) if matched else ()

    def negatives_of(types: tuple[str, ...]) -> Iterator[Pair]:
        groups = [[t for t in texts if type_of[t.doc_id] == name] for name in sorted(set(types))]
        if len(groups) == 2:
            drawn = _pairs_between(groups[0], groups[1], generator)
        else:
            drawn = _pairs_within(groups or [texts], generator)
        return candidates(False, [pair for pair in given if types_of(pair) == types], drawn)

    own_texts = list(by_author(texts).values())
    positives = candidates(True, given, _pairs_within(own_texts, generator))
    negatives: dict[tuple[str, ...], Iterator[Pair]] = {}
    pairs = []
    for positive in list(islice(positives, limit // 2)):
        if (types := types_of(positive)) not in negatives:
            negatives[types] = negatives_of(types)
        if negative := next(negatives[types], None):
            pairs += [positive, negative]
    return pairs


def _pairs_within(groups: list[list[Document]], generator: random.Random) -> Iterator[Sides]:
    starts = [0, *accumulate(math.comb(len(group), 2) for group in groups)]
    for number in _shuffled(starts[-1], generator):
        group = bisect_right(starts, number) - 1
        number -= starts[group]
        second = (1 + math.isqrt(1 + 8 * number)) // 2
        yield groups[group][number - math.comb(second, 2)], groups[group][second]


def _pairs_between(
    firsts: list[Document], seconds: list[Document], generator: random.Random
) -> Iterator[Sides]:
    for number in _shuffled(len(firsts) * len(seconds), generator):
        first, second = divmod(number, len(seconds))
        yield firsts[first], seconds[second]


def _shuffled(count: int, generator: random.Random) -> Iterator[int]:
    """Yield each number below `count` once: a Fisher-Yates shuffle that stores only its swaps."""
    swapped: dict[int, int] = {}
    for last in reversed(range(count)):
        place = generator.randint(0, last)
        yield swapped.get(place, place)
        swapped[place] = swapped.get(last, last)
