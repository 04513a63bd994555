"""The paper's split: disjoint authors, and balanced pairs that cross types and sources."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.corpus import tables
from avgraph.corpus.records import Document
from avgraph.corpus.usable import Usable, apart_from_test, by_author
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.listed_pairs import listed_pairs
from avgraph.papers.siamese.sampling import Pair, PairRule, balanced_pairs, within_source
from avgraph.papers.siamese.settings import SPLITS, AuthorParts, SplitSettings

CAVEATS = {  # the notes that every table repeats
    "corpus": "Too few authors have two sources, so a same-author pair may lie within one. "
    "That flatters the scores.",
    "test_corpus": "The test corpus's same-author pairs each lie within one source. "
    "That flatters the scores.",
    "listed_authors": "The listed pairs put an author in two splits. That flatters the scores.",
    "listed_sources": "A listed same-author pair lies within one source. That flatters the scores.",
}
Parts = dict[str, list[Document]]
Pairs = dict[str, list[Pair]]


def split_pairs(
    usable: Usable, given_pairs: Path, settings: SplitSettings, seed: int, pairs: Path, parts: Path
) -> list[str]:
    """Write the pairs of each split and the split of each text. Return notes for the user."""
    if settings.pairs:
        chosen, split, notes = _listed(usable, given_pairs, Path(settings.pairs).expanduser())
    else:
        chosen, split, notes = _drawn(apart_from_test(usable), given_pairs, settings, seed)
    tables.write_rows(pairs, schemas.PAIRS, ((n, *pair) for n in chosen for pair in chosen[n]))
    tables.write_rows(parts, tables.PARTS, ((t.doc_id, n) for n in split for t in split[n]))
    return notes


def _listed(usable: Usable, given_pairs: Path, table: Path) -> tuple[Pairs, Parts, list[str]]:
    """A text that is listed in two splits belongs to the earlier."""
    texts = usable.main + usable.test
    chosen = listed_pairs(table, texts, given_pairs)
    sides = {name: {doc_id for pair in chosen[name] for doc_id in pair[:2]} for name in SPLITS}
    homes = {doc_id: name for name in reversed(SPLITS) for doc_id in sides[name]}
    split = {name: [text for text in texts if homes.get(text.doc_id) == name] for name in SPLITS}
    notes = list(usable.notes)
    authors = [{text.author for text in texts if text.doc_id in sides[name]} for name in SPLITS]
    if sum(map(len, authors)) > len(set().union(*authors)):
        notes.append(CAVEATS["listed_authors"])
    if any(within_source(own, texts) for own in chosen.values()):
        notes.append(CAVEATS["listed_sources"])
    return chosen, split, notes


def _drawn(
    usable: Usable, given_pairs: Path, settings: SplitSettings, seed: int
) -> tuple[Pairs, Parts, list[str]]:
    """A test corpus takes the place of the test authors. It changes training and validation only
    if it shares authors or texts with them, so a new test set seldom needs new weights.
    """
    notes = list(usable.notes)
    given = _distinct_pairs(given_pairs, notes)
    has_few = sum(len(own) > 1 for own in by_author(usable.main).values()) < 2 * len(SPLITS)
    if not usable.test and not settings.authors.test:
        raise AvgraphError("Setting `split.authors.test` can be 0 only beside a `test_corpus`.")
    names = SPLITS[:2] if usable.test and (has_few or not settings.authors.test) else SPLITS
    across_types = not settings.same_type_pairs
    rule = PairRule.strictest(usable.main, 2 * len(names), across_types)
    split = _split_authors(usable, names, settings.authors, rule, random.Random(seed))
    rules = dict.fromkeys(SPLITS, rule)
    if across_types and not rule.across_types:
        notes.append("Too few authors have two discourse types, so pairs need not cross types.")
    if not rule.across_sources:
        notes.append(CAVEATS["corpus"])
    if usable.test:
        if idle := len(by_author(split.get("test", []))):
            notes.append(
                f"{counted(idle, 'author')} of `corpus`, its share for testing, are unused beside "
                "`test_corpus`. `split.authors.test: 0` trains on them too."
            )
        split["test"] = usable.test
        rules["test"] = PairRule.strictest(usable.test, 1, across_types)
    chosen = {}
    for name, texts in split.items():
        if name == "test" and given["test"]:
            chosen[name] = _given_test_pairs(given["test"], texts, notes)
            continue
        limit = getattr(settings.max_pairs, name)
        chosen[name] = balanced_pairs(
            texts, given["main"], limit, rules[name], f"{seed} {name}", settings.match_negatives
        )
        if not chosen[name] and name != "test":
            raise AvgraphError(
                f"The {name} authors have no balanced pairs. List others in `split.authors`, "
                "or turn `split.match_negatives` off."
            )
        if len(chosen[name]) < limit - 1:
            notes.append(
                f"The {name} split allows {counted(len(chosen[name]), 'balanced pair')}, "
                f"fewer than the {limit:,} asked for."
            )
    if within_source(chosen["test"], usable.test):
        notes.append(CAVEATS["test_corpus"])
    return chosen, split, notes


def _given_test_pairs(given: list[Pair], texts: list[Document], notes: list[str]) -> list[Pair]:
    unfair = within_source(given, texts)
    fair = [pair for pair in given if pair not in unfair]
    if not unfair or not any(same for _, _, same in fair):
        return given
    notes.append(f"Dropped {counted(len(unfair), 'same-author test pair')} within one source.")
    return fair


def _distinct_pairs(given_pairs: Path, notes: list[str]) -> Pairs:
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
    parts: AuthorParts,
    rule: PairRule,
    generator: random.Random,
) -> Parts:
    """Deal out the authors whom no list names. One with no same-author pair only helps training."""
    authors = by_author(usable.main)
    homes = _named_authors(parts, authors)
    shares = {name: share for name, share in parts if name in names and type(share) is not tuple}
    free = [author for author in authors if author not in homes]
    able = [author for author in free if rule.has_pair(authors[author])]
    if len(able) < 2 * len(shares):
        paired = sum(len(authors[author]) > 1 for author in free)
        raise AvgraphError(
            f"The corpus has {counted(paired, 'unlisted author' if homes else 'author')} with two "
            f"or more usable texts (of {len(authors)} in all), but training needs "
            f"{2 * len(shares)}: two each for {', '.join(shares)}. Add authors or texts. "
            f"{' '.join(usable.notes)}".strip()
        )
    generator.shuffle(able)
    for done, name in enumerate(list(shares)[1:], start=1):
        wanted = max(2, round(len(free) * shares[name] / sum(shares.values())))
        for _ in range(min(wanted, len(able) - 2 * (len(shares) - done))):
            homes[able.pop()] = name
    rest = next(iter(shares), None)
    return {
        name: [t for a, texts in authors.items() if homes.get(a, rest) == name for t in texts]
        for name in names
    }


def _named_authors(parts: AuthorParts, authors: dict[str, list[Document]]) -> dict[str, str]:
    named = [(author, name) for name, part in parts if type(part) is tuple for author in part]
    if twice := [author for author, n in Counter(a for a, _ in named).items() if n > 1]:
        raise AvgraphError(f"Setting `split.authors` names {listing(twice)} twice. Keep one.")
    if unknown := [author for author, _ in named if author not in authors]:
        raise AvgraphError(
            f"Setting `split.authors`: `corpus` has no usable text by {listing(unknown)}. "
            f"Its authors are {listing(authors)}. Put quotes around a name that is a number."
        )
    return dict(named)
