"""The paper's split: disjoint authors, and balanced pairs that cross discourse types."""

import math
import random
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from pathlib import Path

from avgraph.base.errors import AvgraphError, counted
from avgraph.corpus import tables
from avgraph.corpus.records import Document
from avgraph.corpus.usable import Usable, by_author, crosses_types, differ_in_type
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.settings import SplitSettings

Pair = tuple[str, str, bool]


def split_pairs(
    usable: Usable, given_pairs: Path, settings: SplitSettings, seed: int, pairs: Path, parts: Path
) -> list[str]:
    """Write the pairs of each split and the split of each text. Return notes for the user."""
    notes = list(usable.notes)
    given = _distinct_pairs(given_pairs, notes)
    names = ["train", "validation"] if usable.test else ["train", "validation", "test"]
    authors = by_author(usable.main)
    cross_type = any(text.discourse_type for text in usable.main) and (
        sum(map(crosses_types, authors.values())) >= 2 * len(names)
    )
    if not cross_type:
        notes.append("Too few authors have two discourse types, so pairs need not cross types.")
    split = _split_authors(authors, names, settings, cross_type, random.Random(seed), notes)
    rows = []
    for name, texts in (split | ({"test": usable.test} if usable.test else {})).items():
        if name == "test" and given["test"]:
            chosen = given["test"]
        else:
            limit = getattr(settings.max_pairs, name)
            crossing = cross_type and any(map(crosses_types, by_author(texts).values()))
            chosen = balanced_pairs(texts, given["main"], limit, crossing, f"{seed} {name}")
            if len(chosen) < limit - 1:
                notes.append(
                    f"The {name} split allows {counted(len(chosen), 'balanced pair')}, "
                    f"fewer than the {limit:,} asked for."
                )
        rows += [(name, *pair) for pair in chosen]
        split[name] = texts
    tables.write_rows(pairs, schemas.PAIRS, rows)
    tables.write_rows(parts, tables.PARTS, ((t.doc_id, n) for n in split for t in split[n]))
    return notes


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
    authors: dict[str, list[Document]],
    names: list[str],
    settings: SplitSettings,
    cross_type: bool,
    generator: random.Random,
    notes: list[str],
) -> dict[str, list[Document]]:
    """Deal the authors out. One who can form no same-author pair only helps training."""
    able = [
        a for a, texts in authors.items() if (crosses_types(texts) if cross_type else texts[1:])
    ]
    if len(able) < 2 * len(names):
        raise AvgraphError(
            f"The corpus has {counted(len(able), 'author')} with two or more usable texts (of "
            f"{len(authors)} in all), but training needs {2 * len(names)}: two each for "
            f"{', '.join(names)}. Add authors or texts. {' '.join(notes[:-1])}".strip()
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
    texts: list[Document], given: list[Pair], limit: int, cross_type: bool, seed: str
) -> list[Pair]:
    """Return the largest balanced set within the limit: given pairs first, then sampled ones."""
    generator = random.Random(seed)
    here = {text.doc_id for text in texts}
    given = [pair for pair in given if pair[0] in here and pair[1] in here]
    generator.shuffle(given)
    taken = {frozenset(pair[:2]) for pair in given}

    def candidates(same: bool) -> Iterator[Pair]:
        groups = list(by_author(texts).values()) if same else [texts]
        sampled = (
            (a.doc_id, b.doc_id, same)
            for a, b in _random_pairs(groups, generator)
            if (a.author == b.author) == same
            and (not cross_type or differ_in_type(a, b) or differ_in_type(b, a))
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
