"""The paper's split: disjoint authors, and balanced pairs that cross types and sources."""

import math
import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, combinations, islice, product, starmap
from pathlib import Path
from typing import NamedTuple

from avgraph.base.errors import AvgraphError, counted
from avgraph.corpus import tables
from avgraph.corpus.records import Document
from avgraph.corpus.usable import Usable, apart_from_test, by_author, differ_in_type, share_source
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.settings import SplitSettings

Pair = tuple[str, str, bool]
SPLITS = ("train", "validation", "test")
WITHIN_SOURCE = {
    "corpus": "Too few authors have two sources, so a same-author pair may lie within one. "
    "That flatters the scores.",
    "test_corpus": "The test corpus's same-author pairs each lie within one source. "
    "That flatters the scores.",
}


class PairRule(NamedTuple):
    """What a corpus allows us to ask of its pairs."""

    across_types: bool
    across_sources: bool  # of a same-author pair

    @classmethod
    def strictest(cls, texts: list[Document], authors: int) -> "PairRule":
        """Return the strictest rule under which so many authors have a pair. Sources come first."""
        groups = by_author(texts).values()
        is_typed = any(text.discourse_type for text in texts)
        for sources, types in product((True, False), (is_typed, False)):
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


def split_pairs(
    usable: Usable, given_pairs: Path, settings: SplitSettings, seed: int, pairs: Path, parts: Path
) -> list[str]:
    """Write the pairs of each split and the split of each text. Return notes for the user.

    A test corpus takes the place of the test authors. It changes training and validation only if
    it shares authors or texts with them, so a new test set seldom needs new weights.
    """
    usable = apart_from_test(usable)
    notes = list(usable.notes)
    given = _distinct_pairs(given_pairs, notes)
    has_few = sum(len(own) > 1 for own in by_author(usable.main).values()) < 2 * len(SPLITS)
    if not usable.test and not settings.authors.test:
        raise AvgraphError("Setting `split.authors.test` can be 0 only beside a `test_corpus`.")
    names = SPLITS[:2] if usable.test and (has_few or not settings.authors.test) else SPLITS
    rule = PairRule.strictest(usable.main, 2 * len(names))
    split = _split_authors(usable, names, settings, rule, random.Random(seed))
    rules = dict.fromkeys(SPLITS, rule)
    if not rule.across_types:
        notes.append("Too few authors have two discourse types, so pairs need not cross types.")
    if not rule.across_sources:
        notes.append(WITHIN_SOURCE["corpus"])
    if usable.test:
        if idle := len(by_author(split.get("test", []))):
            notes.append(
                f"{counted(idle, 'author')} of `corpus`, its share for testing, are unused beside "
                "`test_corpus`. `split.authors.test: 0` trains on them too."
            )
        split["test"] = usable.test
        rules["test"] = PairRule.strictest(usable.test, 1)
    chosen = {}
    for name, texts in split.items():
        if name == "test" and given["test"]:
            chosen[name] = _given_test_pairs(given["test"], texts, notes)
            continue
        limit = getattr(settings.max_pairs, name)
        chosen[name] = balanced_pairs(texts, given["main"], limit, rules[name], f"{seed} {name}")
        if len(chosen[name]) < limit - 1:
            notes.append(
                f"The {name} split allows {counted(len(chosen[name]), 'balanced pair')}, "
                f"fewer than the {limit:,} asked for."
            )
    if _within_source(chosen["test"], usable.test):
        notes.append(WITHIN_SOURCE["test_corpus"])
    tables.write_rows(pairs, schemas.PAIRS, ((n, *pair) for n in chosen for pair in chosen[n]))
    tables.write_rows(parts, tables.PARTS, ((t.doc_id, n) for n in split for t in split[n]))
    return notes


def _within_source(pairs: list[Pair], texts: list[Document]) -> set[Pair]:
    by_id = {text.doc_id: text for text in texts}
    return {
        (a, b, same)
        for a, b, same in pairs
        if same and a in by_id and b in by_id and share_source(by_id[a], by_id[b])
    }


def _given_test_pairs(given: list[Pair], texts: list[Document], notes: list[str]) -> list[Pair]:
    unfair = _within_source(given, texts)
    fair = [pair for pair in given if pair not in unfair]
    if not unfair or not any(same for _, _, same in fair):
        return given
    notes.append(f"Dropped {counted(len(unfair), 'same-author test pair')} within one source.")
    return fair


def _distinct_pairs(given_pairs: Path, notes: list[str]) -> dict[str, list[Pair]]:
    distinct: dict[str, dict[frozenset[str], Pair]] = {"main": {}, "test": {}}
    rows = tables.read_rows(given_pairs, "corpus", "doc_a", "doc_b", "same")
    for corpus, a, b, same in rows:
        if a != b or corpus == "test":
            distinct[corpus].setdefault(frozenset((a, b)), (a, b, same))
    if dropped := len(rows) - sum(map(len, distinct.values())):
        notes.append(
            f"Dropped {counted(dropped, 'given pair')} for repeating another pair or one text."
        )
    return {corpus: sorted(pairs.values()) for corpus, pairs in distinct.items()}


def _split_authors(
    usable: Usable,
    names: Sequence[str],
    settings: SplitSettings,
    rule: PairRule,
    generator: random.Random,
) -> dict[str, list[Document]]:
    """Deal the authors out. One who can form no same-author pair only helps training."""
    authors = by_author(usable.main)
    able = [author for author, texts in authors.items() if rule.has_pair(texts)]
    if len(able) < 2 * len(names):
        paired = sum(len(texts) > 1 for texts in authors.values())
        raise AvgraphError(
            f"The corpus has {counted(paired, 'author')} with two or more usable texts (of "
            f"{len(authors)} in all), but training needs {2 * len(names)}: two each for "
            f"{', '.join(names)}. Add authors or texts. {' '.join(usable.notes)}".strip()
        )
    generator.shuffle(able)
    shares = {name: getattr(settings.authors, name) for name in names}
    homes = {}
    for done, name in enumerate(names[1:], start=1):
        wanted = max(2, round(len(authors) * shares[name] / sum(shares.values())))
        for _ in range(min(wanted, len(able) - 2 * (len(names) - done))):
            homes[able.pop()] = name
    return {
        name: [t for a, texts in authors.items() if homes.get(a, "train") == name for t in texts]
        for name in names
    }


def balanced_pairs(
    texts: list[Document], given: list[Pair], limit: int, rule: PairRule, seed: str
) -> list[Pair]:
    """Return the largest balanced set within the limit: given pairs first, then sampled ones."""
    generator = random.Random(seed)
    here = {text.doc_id for text in texts}
    given = [pair for pair in given if pair[0] in here and pair[1] in here]
    unfair = _within_source(given, texts) if rule.across_sources else set()
    given = [pair for pair in given if pair not in unfair]
    generator.shuffle(given)
    taken = {frozenset(pair[:2]) for pair in given}

    def candidates(same: bool) -> Iterator[Pair]:
        groups = list(by_author(texts).values()) if same else [texts]
        sampled = (
            (a.doc_id, b.doc_id, same)
            for a, b in _random_pairs(groups, generator)
            if (a.author == b.author) == same
            and rule.allows(a, b)
            and frozenset((a.doc_id, b.doc_id)) not in taken
        )
        return chain((pair for pair in given if pair[2] == same), sampled)

    positives = list(islice(candidates(True), limit // 2))
    negatives = islice(candidates(False), len(positives))
    return [pair for both in zip(positives, negatives, strict=False) for pair in both]


def _random_pairs(
    groups: list[list[Document]], generator: random.Random
) -> Iterator[tuple[Document, Document]]:
    """Yield every pair within a group once, in random order, without listing them first."""
    starts = [0, *accumulate(math.comb(len(group), 2) for group in groups)]
    swapped: dict[int, int] = {}
    for last in reversed(range(starts[-1])):  # a Fisher-Yates shuffle that stores only its swaps
        place = generator.randint(0, last)
        number, swapped[place] = swapped.get(place, place), swapped.get(last, last)
        group = bisect_right(starts, number) - 1
        number -= starts[group]
        second = (1 + math.isqrt(1 + 8 * number)) // 2
        yield groups[group][number - math.comb(second, 2)], groups[group][second]
