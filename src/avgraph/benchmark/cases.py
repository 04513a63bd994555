"""A corpus under a design becomes folds: cases, and texts to learn from that are not theirs."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from avgraph.base.errors import AvgraphError
from avgraph.benchmark import schemas
from avgraph.benchmark.corpora import Stored
from avgraph.benchmark.designs import VERIFY, Design
from avgraph.benchmark.groups import draw_groups
from avgraph.benchmark.schemas import Asked
from avgraph.benchmark.traps import sprung
from avgraph.corpus import tables
from avgraph.corpus.records import Document
from avgraph.corpus.sampling import Draw, deal_authors, draw_cases, within_source
from avgraph.corpus.usable import TEXTS_EACH, by_author, manageable


class Fold(NamedTuple):
    training: list[Document]
    cases: list[Asked]


def write_cases(
    corpus: Stored,
    lenders: Sequence[list[Document]],
    design: Design,
    seed: int,
    training: Path,
    cases: Path,
) -> None:
    """Methods learn from the texts of `lenders`, or else from the corpus's own."""
    folds = []
    for repeat in range(design.repeats):
        drawn = _folds(corpus, design, seed + repeat)
        if lenders and design.task == VERIFY:
            asked = [case for fold in drawn for case in fold.cases]
            drawn = [Fold(_lent(lenders, asked, design.training_texts, seed + repeat), asked)]
        for texts, asked in drawn:
            kept = _some(_unseen(texts, asked), design.training_texts, seed + repeat)
            shaped = [_shaped(case, design)._replace(repeat=repeat) for case in asked]
            folds.append(Fold(kept, shaped))
    write_folds(folds, training, cases)


def write_folds(folds: Sequence[Fold], training: Path, cases: Path) -> None:
    learnt, asked = [], []
    for number, fold in enumerate(folds):
        learnt += [(number, d.author, d.discourse_type, d.source, d.text) for d in fold.training]
        asked += [case._replace(fold=number) for case in fold.cases]
    tables.write_rows(training, schemas.TRAINING, learnt)
    tables.write_rows(cases, schemas.CASES, asked)


def as_cases(texts: Sequence[Document], draws: Iterable[Draw], prefix: str) -> list[Asked]:
    return [
        Asked(
            fold=0,
            id=f"{prefix}{number}",
            author_a=texts[draw.known[0]].author,
            author_b=texts[draw.questioned].author,
            same=draw.same,
            known=tuple(texts[row].text for row in draw.known),
            questioned=texts[draw.questioned].text,
            within_source=within_source(texts, [draw]),
        )
        for number, draw in enumerate(draws)
    ]


def without_flattery(folds: list[Fold]) -> list[Fold]:
    """Empty the folds whose true cases lie within one source, if another fold has better ones."""
    is_fair = [not any(case.within_source for case in fold.cases) for fold in folds]
    if not any(fair and fold.cases for fair, fold in zip(is_fair, folds, strict=True)):
        return folds
    return [fold if fair else Fold([], []) for fair, fold in zip(is_fair, folds, strict=True)]


def _folds(corpus: Stored, design: Design, seed: int) -> list[Fold]:
    if design.task != VERIFY:
        return [Fold([], group) for group in draw_groups(corpus, design, seed)]
    if corpus.given and (design.matched_among > 1 or design.least_words):
        raise AvgraphError("It gives its own cases, so none can be drawn for it.")
    if corpus.given:
        given = [case for case in corpus.given if case.known]
        folds = [Fold(corpus.main, given)] if corpus.test else _around(corpus.main, given, seed)
    elif corpus.test:
        folds = [Fold(corpus.main, _drawn(corpus.test, design.cases, design, seed, ""))]
    else:
        first, second = deal_authors(corpus.main, 2, seed)
        folds = [
            Fold(first, _drawn(second, design.cases // 2, design, seed, "0-")),
            Fold(second, _drawn(first, design.cases // 2, design, seed, "1-")),
        ]
        folds = without_flattery(folds)
    if len({case.same for fold in folds for case in fold.cases}) < 2:
        raise AvgraphError(
            "Verification needs cases by one author and cases by two. To draw those takes four "
            "authors or more, some with two texts."
        )
    return [fold for fold in folds if fold.cases]


def _drawn(
    texts: list[Document], count: int, design: Design, seed: int, prefix: str
) -> list[Asked]:
    if design.least_words:
        texts = [text for text in texts if len(text.text.split()) >= design.least_words]
    draws = draw_cases(
        texts, count, known=design.known_texts, matched_among=design.matched_among, seed=seed
    )
    return as_cases(texts, draws, prefix)


def _around(texts: list[Document], given: list[Asked], seed: int) -> list[Fold]:
    """Of three groups of authors, a case involves two at most. So the third can teach it."""
    folds = [Fold(group, []) for group in deal_authors(texts, 3, seed)]
    homes = [by_author(fold.training) for fold in folds]
    generator = random.Random(seed)
    for case in given:
        involved = {case.author_a, case.author_b}
        free = [fold for fold, home in zip(folds, homes, strict=True) if involved.isdisjoint(home)]
        generator.choice(free).cases.append(case)
    return folds


def _unseen(texts: list[Document], cases: list[Asked]) -> list[Document]:
    authors = {author for case in cases for author in (case.author_a, case.author_b)}
    asked = {text for case in cases for text in (*case.known, case.questioned)}
    return [text for text in texts if text.author not in authors and text.text not in asked]


def _some(texts: list[Document], most: int, seed: int) -> list[Document]:
    """Take authors at random, since the most prolific would calibrate for cases unlike the rest."""
    (shuffled,) = deal_authors(texts, 1, seed)
    kept: list[Document] = []
    room = most
    for _, group in groupby(shuffled, lambda text: text.author):
        own = list(group)
        room -= min(len(own), TEXTS_EACH)
        if room < 0:
            break
        kept += own
    return manageable(kept, most, seed)


def _lent(
    lenders: Sequence[list[Document]], cases: list[Asked], most: int, seed: int
) -> list[Document]:
    """Each lender gives an equal share. Two of them may use one id for different people."""
    return [
        replace(text, author=f"{number}/{text.author}")
        for number, texts in enumerate(lenders)
        for text in _some(_unseen(texts, cases), most // len(lenders), seed)
    ]


def _shaped(case: Asked, design: Design) -> Asked:
    case = case._replace(known=case.known[: design.known_kept])
    if design.words:
        words = re.findall(r"\s*\S+", case.questioned)
        case = case._replace(questioned="".join(words[: design.words]))
    if design.trap:
        known, questioned = sprung(design.trap, case.case())
        case = case._replace(known=known, questioned=questioned)
    return case
