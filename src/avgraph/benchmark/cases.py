"""A corpus of the benchmark becomes folds: cases, and texts to learn from that are not theirs."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.benchmark import schemas
from avgraph.corpus import pan, tables
from avgraph.corpus.folders import halves
from avgraph.corpus.folds import author_folds, matched_cases
from avgraph.corpus.layouts import read_authored, read_texts
from avgraph.corpus.records import Corpus, Document, Problem
from avgraph.corpus.usable import by_author, manageable
from avgraph.text.cleaning import text_id

UNNAMED = ", questioned"  # after a problem's id, it stands for a stranger with no id
Fold = tuple[list[Document], list[Problem]]


def write_cases(
    paths: tuple[Path, Path | None],
    count: int,
    known: int,
    most_texts: int,
    seed: int,
    training: Path,
    cases: Path,
) -> None:
    """`paths` are the corpus and its test set. `count` and `known` apply if it gives no cases."""
    first, second = paths if paths[1] else halves(paths[0]) or paths
    corpus = _labelled(first)
    if second:
        test = _labelled(second)
        tested = {document.author for document in test.documents}
        folds = [
            (
                [d for d in corpus.documents if d.author not in tested],
                test.problems or _drawn(test.documents, count, known, seed),
            )
        ]
    elif corpus.problems:
        folds = list(_around_given(corpus, seed))
    else:
        folds = list(_two_halves(corpus.documents, count, known, seed))
    if len({problem.same for _, problems in folds for problem in problems}) < 2:
        raise AvgraphError(f"{second or first} needs cases by one author and cases by two.")
    learnt, asked = [], []
    for fold, (texts, problems) in enumerate(folds):
        tested = {d.text for p in problems for d in (*p.known, p.questioned)}
        apart = {d.text: replace(d, doc_id=text_id(d.text)) for d in texts if d.text not in tested}
        kept = manageable(list(apart.values()), most_texts, seed)
        learnt += [(fold, d.author, d.discourse_type, d.source, d.text) for d in kept]
        asked += [
            (fold, p.id, p.known[0].author, p.questioned.author, p.same, *p.case())
            for p in problems
        ]
    tables.write_rows(training, schemas.TRAINING, learnt)
    tables.write_rows(cases, schemas.CASES, asked)


def _labelled(path: Path) -> Corpus:
    """Where a corpus names no authors, each problem's writers are taken to be new ones."""
    corpus = read_texts(path)
    if not corpus.problems:
        return read_authored(path)
    truths = pan.read_truth(pan.truth_for(path))
    problems = []
    for problem in corpus.problems:
        if (truth := truths.get(problem.id)) is None:
            raise AvgraphError(f"{path}: the truth file has no line for {problem.id}. Add one.")
        first = truth.authors[0] or problem.id
        second = first if truth.same else truth.authors[1] or problem.id + UNNAMED
        known = tuple(replace(document, author=first) for document in problem.known)
        questioned = replace(problem.questioned, author=second)
        problems.append(Problem(problem.id, known, questioned, truth.same))
    return Corpus([d for p in problems for d in (*p.known, p.questioned)], problems)


def _drawn(texts: list[Document], count: int, known: int, seed: int) -> list[Problem]:
    texts = list({document.text: document for document in texts}.values())
    drawn = matched_cases(texts, np.arange(len(texts)), count, known, seed)
    return [
        Problem(str(number), tuple(texts[row] for row in rows), texts[last], number % 2 == 0)
        for number, (*rows, last) in enumerate(drawn)
    ]


def _two_halves(texts: list[Document], count: int, known: int, seed: int) -> Iterator[Fold]:
    names = random.Random(seed).sample(list(groups := by_author(texts)), len(groups))
    author_folds(texts, 2)  # fails with the cure if there are too few
    names.sort(key=lambda name: len(groups[name]) < 2)
    parts = [[d for name in names[turn::2] for d in groups[name]] for turn in (0, 1)]
    for fold, (learnt, tested) in enumerate((parts, parts[::-1])):
        drawn = _drawn(tested, count // 2, known, seed)
        yield learnt, [replace(problem, id=f"{fold}-{problem.id}") for problem in drawn]


def _around_given(corpus: Corpus, seed: int) -> Iterator[Fold]:
    """Of three groups of authors, a case involves two at most. So the third can teach it."""
    groups = by_author(corpus.documents)
    names = random.Random(seed).sample(list(groups), len(groups))
    home = {name: place % 3 for place, name in enumerate(names)}
    cases: list[list[Problem]] = [[], [], []]
    for number, problem in enumerate(corpus.problems):
        involved = {home[str(d.author)] for d in (problem.known[0], problem.questioned)}
        free = sorted({0, 1, 2} - involved)
        cases[free[number // 2 % len(free)]].append(problem)
    for fold, problems in enumerate(cases):
        yield [d for name in names[fold::3] for d in groups[name]], problems
