"""The cases of verdicts.py: five kinds of text, in the situations that users bring."""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from avgraph.corpus.layouts import read_authored, read_problems
from avgraph.corpus.pan import read_truth
from avgraph.corpus.records import Case, Document
from avgraph.models.builtin import builtin_model

KINDS = ["blogs", "lists", "books", "news", "students"]
MATCHED_AMONG, OWN_TEXTS = 50, 3
OTHER_KIND = dict(zip(KINDS, ["lists", "blogs", "news", "books", "blogs"], strict=True))


class Situation(NamedTuple):
    known: int = 3
    words: int | None = None  # of the questioned text
    matched: bool = False  # the stranger's text is the nearest in subject of fifty
    reference: int = 0
    own: bool = False  # the reference also holds texts by the known author
    other_kind: bool = False  # the reference is of the wrong kind


SITUATIONS = {
    "plain": Situation(),
    "one_known": Situation(known=1),
    "short": Situation(words=150),
    "same_subject": Situation(matched=True),
    "reference": Situation(reference=50),
    "reference_one_known": Situation(known=1, reference=50),
    "reference_short": Situation(words=150, reference=50),
    "reference_same_subject": Situation(matched=True, reference=50),
    "reference_of_10": Situation(reference=10),
    "reference_with_own": Situation(reference=30, own=True),
    "reference_other_kind": Situation(reference=50, other_kind=True),
}


class Sitting(NamedTuple):
    """The cases of one `predict`."""

    cases: list[Case]
    same: list[bool]
    authors: list[str]  # of each case's known texts
    reference: list[str]


@cache
def _by_author(folder: Path, kind: str) -> dict[str, list[Document]]:
    authors = defaultdict(list)
    for document in read_authored(folder / f"{kind}.jsonl").documents:
        authors[str(document.author)].append(document)
    return authors


def sittings(folder: Path, kind: str, name: str, count: int, seed: int) -> list[Sitting]:
    """With a reference, the authors take turns: a third lend texts for the cases of the others."""
    situation, generator = SITUATIONS[name], random.Random(seed)
    if kind == "students":
        found = [] if situation.matched or situation.own else _given(folder, situation, generator)
    else:
        found = _drawn(_by_author(folder, kind), situation, count, generator)
    for cases, _, _, reference in found:
        if situation.words:
            cases[:] = [Case(k, " ".join(q.split()[: situation.words])) for k, q in cases]
        if situation.other_kind:
            others = [d.text for own in _by_author(folder, OTHER_KIND[kind]).values() for d in own]
            reference[:] = generator.sample(others, situation.reference)
    return found


def _drawn(
    texts: dict[str, list[Document]], situation: Situation, count: int, generator: random.Random
) -> list[Sitting]:
    names, found = generator.sample(sorted(texts), len(texts)), []
    turns = 3 if situation.reference else 1
    for turn in range(turns):
        lenders = names[turn::turns] if situation.reference else []
        lent = [document.text for name in lenders for document in texts[name]]
        sitting = Sitting([], [], [], _reference(lent, situation.reference, generator))
        pool = {name: texts[name] for name in names if name not in lenders}
        able = [name for name, own in pool.items() if len({d.source for d in own}) > 1]
        if situation.own:  # ten writers, with three texts each among the sixty
            able = [name for name in able if len(pool[name]) > OWN_TEXTS + 3][:10]
            sitting.reference.extend(d.text for name in able for d in pool[name][:OWN_TEXTS])
            pool |= {name: pool[name][OWN_TEXTS:] for name in able}
            able = [name for name in able if len({d.source for d in pool[name]}) > 1]
        by_type = defaultdict(list)
        for document in (document for own in pool.values() for document in own):
            by_type[document.discourse_type].append(document)
        for number in range(count // turns // 2):
            name = able[number % len(able)]
            questioned = generator.choice(pool[name])
            others = [d.text for d in pool[name] if d.source != questioned.source]
            known = tuple(generator.sample(others, min(situation.known, len(others))))
            strangers = [d.text for d in by_type[questioned.discourse_type] if d.author != name]
            if strangers:
                drawn = generator.choices(strangers, k=MATCHED_AMONG if situation.matched else 1)
                sitting.cases.extend(
                    [Case(known, questioned.text), Case(known, _nearest(known, drawn))]
                )
                sitting.same.extend([True, False])
                sitting.authors.extend([name, name])
        found.append(sitting)
    return found


def _reference(texts: list[str], count: int, generator: random.Random) -> list[str]:
    """Draw texts that `--reference` will accept, so that ten of them are enough."""
    language, distinct = builtin_model().language, sorted(set(texts))
    drawn = language.annotate(generator.sample(distinct, min(2 * count, len(distinct))))
    return [tokens.text for tokens in drawn if language.recognises(tokens)][:count]


def _nearest(known: tuple[str, ...], texts: list[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    vectors = words.fit_transform([" ".join(known), *texts])
    return texts[int(np.argmax((vectors[1:] @ vectors[[0]].T).toarray()))]


def _given(folder: Path, situation: Situation, generator: random.Random) -> list[Sitting]:
    """PAN's problems name no authors, so a reference may hold texts by a case's author."""
    problems = read_problems(folder / "pan14-essays").problems
    truth = read_truth(folder / "pan14-essays/truth.txt")
    turns, found = 4 if situation.reference else 1, []
    for turn in range(turns):
        own = problems[turn::turns]
        cases = [p.case() for p in own]
        if situation.known == 1:
            cases = [Case(known[:1], questioned) for known, questioned in cases]
        used = {d.text for p in own for d in (*p.known, p.questioned)}
        lent = [d.text for p in problems for d in (*p.known, p.questioned) if d.text not in used]
        reference = _reference(lent, situation.reference, generator)
        found.append(
            Sitting(cases, [truth[p.id].same for p in own], [p.id for p in own], reference)
        )
    return found
