"""The problems of `screen`, `attribute`, `segment` and `cluster`, each as a group of cases."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, islice

from avgraph.base.errors import AvgraphError
from avgraph.benchmark.corpora import Stored
from avgraph.benchmark.designs import Design
from avgraph.benchmark.schemas import Asked
from avgraph.benchmark.turns import as_cases, draw_turns
from avgraph.corpus.collaborations import paragraphs_in
from avgraph.corpus.records import Document
from avgraph.corpus.sampling import LEAST_WRITERS, Draw, draw_writers, within_source

OUTSIDERS = 5  # one in so many of a class hands in an outsider's text


def draw_groups(corpus: Stored, design: Design, seed: int) -> list[list[Asked]]:
    if corpus.given and not corpus.given[0].known:
        task = "cluster" if corpus.given[0].author_b else "segment"
        if task != design.task:
            raise AvgraphError(f"Its problems are for the task {task}.")
        given = groupby(corpus.given, lambda case: case.fold)
        return [list(group) for _, group in islice(given, design.cases)]
    texts = [d for d in corpus.test or corpus.main if len(d.text.split()) >= design.least_words]
    if design.turn_words:
        return draw_turns(texts, design, seed)
    arrange, writers = {
        "screen": (_class, design.writers + design.writers // OUTSIDERS),
        "attribute": (_candidates, 2 * design.writers),
        "segment": (_document, LEAST_WRITERS),
        "cluster": (_pile, design.writers),
    }[design.task]
    each = 2 if design.task == "segment" else design.known_texts + 1
    drawn = list(islice(draw_writers(texts, writers, each, seed=seed), design.cases))
    if not drawn or len(drawn[0]) < min(writers, LEAST_WRITERS):
        raise AvgraphError(f"The task needs {LEAST_WRITERS} authors with {each} texts each.")
    groups = []
    for number, group in enumerate(drawn):
        within = within_source(texts, _all_pairs(group) if design.task == "cluster" else group)
        cases = enumerate(arrange(texts, group, number))
        groups.append([c._replace(id=f"{number}-{n}", within_source=within) for n, c in cases])
    return groups


def _all_pairs(group: list[Draw]) -> Iterator[Draw]:
    for writer in group:
        for first, second in combinations((*writer.known, writer.questioned), 2):
            yield Draw((first,), second, True)


def _case(texts: Sequence[Document], known: Sequence[int], questioned: int) -> Asked:
    claimed = texts[known[0]].author if known else None
    author = texts[questioned].author
    known_texts = tuple(texts[row].text for row in known)
    return Asked(0, "", claimed, author, claimed == author, known_texts, texts[questioned].text)


def _class(texts: Sequence[Document], group: list[Draw], _: int) -> Iterator[Asked]:
    count = max(len(group) // (OUTSIDERS + 1), 1)
    outsiders = group[:count]
    members = group[count:]
    for member, writer in zip(members, members[:-count] + outsiders, strict=True):
        yield _case(texts, member.known, writer.questioned)


def _candidates(texts: Sequence[Document], group: list[Draw], _: int) -> Iterator[Asked]:
    """The second half are outsiders, who have no known texts."""
    for place, writer in enumerate(group):
        yield _case(texts, writer.known if 2 * place < len(group) else (), writer.questioned)


def _document(texts: Sequence[Document], group: list[Draw], number: int) -> Iterator[Asked]:
    """Two texts are joined, in turn by one writer and by two. A case is a paragraph."""
    rows = group[0].known[0], group[number % 2].questioned
    return as_cases([paragraph for row in rows for paragraph in paragraphs_in(texts[row])])


def _pile(texts: Sequence[Document], group: list[Draw], number: int) -> Iterator[Asked]:
    rows = [row for writer in group for row in (*writer.known, writer.questioned)]
    random.Random(number).shuffle(rows)
    return (_case(texts, (), row) for row in rows)
