"""The one sampler of cases: a true author's case, then its control with a stranger's text."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from avgraph.corpus.records import Document

ATTEMPTS = 30  # draws without a new case, after which an author has no more
LEAST_WRITERS = 4  # of a group
COMMON_WORDS = 200  # at most; they tell of style, and not of the subject

Apart = Callable[[Document, Document], bool]


class Draw(NamedTuple):
    """A case, as rows of the texts that it was drawn from."""

    known: tuple[int, ...]
    questioned: int
    same: bool


def draw_cases(
    texts: Sequence[Document],
    count: int,
    *,
    known: int = 3,
    matched_among: int = 1,
    across_types: bool = False,
    seed: int,
) -> list[Draw]:
    """Return up to `count` distinct cases, each with up to `known` known texts.

    Authors take turns. A true case's questioned text is from another source than its known texts,
    and with `across_types` of another discourse type. Its control has the same known texts, and a
    stranger's text of the questioned one's type: of `matched_among` such texts, the nearest in
    subject to the known ones. A rule is dropped only if the corpus allows no case under it, and
    `within_source` tells if that was so for sources.
    """
    sampler = _Sampler(texts, known, matched_among, seed)
    rules: list[Apart] = [_in_source, _in_text]
    if across_types:
        rules.insert(0, _in_type_and_source)
    for apart in rules:
        for is_typed in (True, False):
            if draws := list(islice(sampler.draws(apart, is_typed), count - count % 2)):
                return draws
    return []


def within_source(texts: Sequence[Document], draws: Iterable[Draw]) -> bool:
    """Tell if a true case has both sides from one source, which flatters every method."""
    return any(
        draw.same and not _in_source(texts[row], texts[draw.questioned])
        for draw in draws
        for row in draw.known
    )


def draw_writers(
    texts: Sequence[Document], writers: int, each: int, *, seed: int
) -> Iterator[list[Draw]]:
    """Yield group after group of up to `writers` authors, as true cases of `each` texts in all.

    An author's texts are all from different sources or, if under four authors have so many, the
    questioned one is from another source than the rest, or else they are any.
    """
    generator = random.Random(seed)
    authors = _rows_by_author(texts).values()

    def draw(own: list[int], strictness: int) -> Draw | None:
        questioned, *others = generator.sample(own, len(own))
        if strictness:
            others = [row for row in others if _in_source(texts[row], texts[questioned])]
        if strictness > 1:
            others = list({texts[row].source or row: row for row in others}.values())
        is_enough = len(others) >= each - 1
        return Draw(tuple(others[: each - 1]), questioned, True) if is_enough else None

    for strictness in (2, 1, 0):
        able = [(own, drawn) for own in authors if (drawn := draw(own, strictness))]
        if len(able) >= min(writers, LEAST_WRITERS):
            break
    while able:
        group = generator.sample(able, min(writers, len(able)))
        yield [draw(own, strictness) or drawn for own, drawn in group]


def deal_authors(texts: Sequence[Document], parts: int, seed: int) -> list[list[Document]]:
    """Deal the authors out at random, so that each part has its share of those who give cases."""

    def fitness(own: list[int]) -> tuple[bool, bool]:
        return any(_in_source(texts[own[0]], texts[row]) for row in own), len(own) > 1

    authors = list(_rows_by_author(texts).values())
    random.Random(seed).shuffle(authors)
    authors.sort(key=fitness, reverse=True)
    return [[texts[row] for own in authors[part::parts] for row in own] for part in range(parts)]


def _rows_by_author(texts: Sequence[Document]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, text in enumerate(texts):
        rows[str(text.author)].append(row)
    return dict(sorted(rows.items()))


def _in_text(a: Document, b: Document) -> bool:
    return a is not b


def _in_source(a: Document, b: Document) -> bool:
    return a is not b and (a.source is None or a.source != b.source)


def _in_type_and_source(a: Document, b: Document) -> bool:
    return a.discourse_type != b.discourse_type and _in_source(a, b)


class _Sampler:
    def __init__(self, texts: Sequence[Document], known: int, among: int, seed: int) -> None:
        self.texts = texts
        self.known = known
        self.among = among
        self.generator = random.Random(seed)
        self.by_type: dict[str | None, list[int]] = defaultdict(list)
        for row, text in enumerate(texts):
            self.by_type[text.discourse_type].append(row)
        self.nearest = _nearest_in_subject(texts) if among > 1 and texts else None
        self.seen: set[frozenset[frozenset[int]]] = set()

    def draws(self, apart: Apart, is_typed: bool) -> Iterator[Draw]:
        authors = [own for own in _rows_by_author(self.texts).values() if len(own) > 1]
        self.generator.shuffle(authors)
        while authors:
            remaining = []
            for own in authors:
                if drawn := self._case_and_control(own, apart, is_typed):
                    remaining.append(own)
                    yield from drawn
            authors = remaining

    def _case_and_control(self, own: list[int], apart: Apart, is_typed: bool) -> list[Draw]:
        for _ in range(ATTEMPTS):
            questioned = self.generator.choice(own)
            text = self.texts[questioned]
            others = [row for row in own if apart(self.texts[row], text)]
            known = tuple(self.generator.sample(others, min(self.known, len(others))))
            if not known or _sides(known, questioned) in self.seen:
                continue
            pool = self.by_type[text.discourse_type] if is_typed else range(len(self.texts))
            strangers = [
                row
                for row in self.generator.sample(pool, min(len(pool), self.among + len(own)))
                if self.texts[row].author != text.author and _sides(known, row) not in self.seen
            ][: self.among]
            if strangers:
                stranger = self.nearest(known, strangers) if self.nearest else strangers[0]
                self.seen.update([_sides(known, questioned), _sides(known, stranger)])
                return [Draw(known, questioned, True), Draw(known, stranger, False)]
        return []


def _sides(known: tuple[int, ...], questioned: int) -> frozenset[frozenset[int]]:
    """A pair is the same case with its sides swapped."""
    return frozenset([frozenset(known), frozenset([questioned])])


def _nearest_in_subject(texts: Sequence[Document]) -> Callable[[Sequence[int], list[int]], int]:
    """A subject is the TF-IDF of a text's words, without the corpus's commonest tenth."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    words = TfidfVectorizer(sublinear_tf=True, token_pattern=r"\w+", dtype=np.float32)
    vectors = words.fit_transform([text.text for text in texts])
    common = min(COMMON_WORDS, len(words.idf_) // 10)
    subjects = normalize(vectors[:, np.argsort(words.idf_, kind="stable")[common:]])

    def nearest(known: Sequence[int], strangers: list[int]) -> int:
        likeness = (subjects[strangers] @ subjects[list(known)].T).sum(axis=1)
        return strangers[int(likeness.argmax())]

    return nearest
