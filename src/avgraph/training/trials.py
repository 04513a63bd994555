"""Trials: cases by authors whom an encoder has not seen, in the conditions that users bring."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from avgraph.corpus.records import Document, Problem
from avgraph.corpus.sampling import draw_cases, within_source
from avgraph.corpus.usable import by_author, share_source
from avgraph.evidence.cohort import LEAST_TEXTS, Cohort
from avgraph.evidence.quality import FrontEnd, Side
from avgraph.training.columns import Trial
from avgraph.training.habits import draw_habit
from avgraph.training.settings import VerifierSettings

MOST_TEXTS = 900  # of one kind
AUTHORS_THAT_COUNT = 100  # of one kind; more get it no more sittings
LENT_TEXTS = 30  # by each kind, for references of the wrong kind
KNOWN_TEXTS = (1, 1, 1, 2, 3, 3, 3, 5, 8)
COHORT_SIZES = (10, 15, 25, 50, 50, 50, 80)
SHORT_WORDS = (30, 250)


class Condition(NamedTuple):
    share: float  # of the sittings
    authors: int  # in a sitting, at most. Changed texts are read anew, so those sittings are small
    cases: int


CONDITIONS = {
    "plain": Condition(0.27, 60, 70),
    "subject": Condition(0.08, 60, 70),  # the stranger's text is the nearest in subject of 50
    "short": Condition(0.14, 12, 50),
    "long": Condition(0.03, 8, 30),
    "habit": Condition(0.48, 5, 20),  # both sides share a habit of typing
}
ORDINARY = ("plain", "short", "long")
# A cohort is of the case's kind; or also holds texts by the case's authors; or is of another kind.
REFERENCES = {"right": 0.7, "own": 0.12, "wrong": 0.18}


def manageable_authors(texts: Sequence[Document], seed: int) -> list[Document]:
    """Return about `MOST_TEXTS` texts, by as many authors as can have several sources each."""
    generator = random.Random(seed)
    authors = list(by_author(list(texts)).values())
    generator.shuffle(authors)
    authors.sort(key=lambda own: all(share_source(own[0], text) for text in own[1:]))
    each = max(MOST_TEXTS // max(len(authors), 1), 9)
    kept = [text for own in authors for text in generator.sample(own, min(len(own), each))]
    return kept[:MOST_TEXTS]


def _side(front: FrontEnd, text: str) -> Side | None:
    (tokens,) = front.language.annotate([text])
    return front.side(tokens) if len(tokens) >= 2 else None


class Trials:
    """Those of one kind of text. A sitting is a few authors' cases in one condition."""

    def __init__(
        self,
        front: FrontEnd,
        texts: Sequence[Document],
        others: Sequence[Document],
        has_sources: bool,
        seed: int,
    ) -> None:
        """`others` are of other kinds, for references of the wrong kind. With `has_sources`, no
        true case lies within one source.
        """
        self.front = front
        self.authors = list(by_author(list(texts)).values())
        self.has_sources = has_sources
        self.others = others
        self.generator = random.Random(seed)
        self._side = partial(_side, front)
        self.side = lru_cache(maxsize=MOST_TEXTS)(self._side)

    def run(self, sittings: int, conditions: Sequence[str]) -> Iterator[Trial]:
        """Every condition gets its share, and the first sitting is in the first."""
        bounds = np.cumsum([CONDITIONS[name].share for name in conditions])
        turns = np.arange(sittings) / sittings * bounds[-1]
        for place in np.searchsorted(bounds, turns, side="right"):
            yield from self._sitting(conditions[place])

    def _sitting(self, name: str) -> Iterator[Trial]:
        generator, condition = self.generator, CONDITIONS[name]
        authors = generator.sample(self.authors, len(self.authors))
        count = min(condition.authors, max(2 * len(authors) // 3, 3))
        texts = [text for own in authors[:count] for text in self._some(own, name)]
        lent = [text for own in authors[count:] for text in own]
        draws = draw_cases(
            texts,
            condition.cases,
            known=generator.choice(KNOWN_TEXTS),
            matched_among=50 if name == "subject" else 1,
            seed=generator.getrandbits(31),
        )
        if self.has_sources and within_source(texts, draws):
            return
        known_change, change = self._changes(name)
        reference = generator.choices(list(REFERENCES), list(REFERENCES.values()))[0]
        used = {row for draw in draws for row in (*draw.known, draw.questioned)}
        spare = [text for row, text in enumerate(texts) if row not in used]
        cohort = self._cohort(lent, spare, reference, known_change)
        side = self.side if change is str else lru_cache(maxsize=None)(self._side)
        for draw in draws:
            known = [side(known_change(texts[row].text)) for row in draw.known]
            questioned = side(change(texts[draw.questioned].text))
            if questioned and all(known):
                sides = self.front.pooled(list(filter(None, known))), questioned
                trial: Trial = self.front.measure(*sides)
                if cohort:
                    trial |= cohort.measure(*sides, trial, range(len(cohort)))
                    trial["reference"] = reference
                author = str(texts[draw.known[0]].author)
                yield trial | {"same": draw.same, "condition": name, "author": author}

    def _some(self, own: list[Document], condition: str) -> list[Document]:
        own = self.generator.sample(own, len(own))
        if condition != "long":
            return own[: 5 if condition == "habit" else 12]
        own.sort(key=lambda text: str(text.source))
        thirds = np.array_split(np.arange(min(len(own), 15)), min(len(own) // 2, 3) or 1)
        return [replace(own[r[0]], text="\n\n".join(own[n].text for n in r)) for r in thirds]

    def _changes(self, condition: str) -> tuple[Callable[[str], str], Callable[[str], str]]:
        """Return what happens to the known texts, and to the questioned one."""
        if condition == "habit":
            habit = lru_cache(maxsize=None)(draw_habit(self.generator))
            return habit, habit
        if condition != "short":
            return str, str
        words = round(np.exp(self.generator.uniform(*np.log(SHORT_WORDS))))

        def opening(text: str) -> str:
            return " ".join(text.split()[:words])

        return opening if self.generator.random() < 0.3 else str, opening

    def _cohort(
        self, lent: list[Document], spare: list[Document], kind: str, change: Callable[[str], str]
    ) -> Cohort | None:
        generator = self.generator
        pool = lent
        if kind == "wrong" and self.others:
            other = generator.choice(self.others).discourse_type
            pool = [text for text in self.others if text.discourse_type == other]
        elif kind == "wrong":
            return None
        texts = generator.sample(pool, min(generator.choice(COHORT_SIZES), len(pool)))
        if kind == "own":
            texts += spare[: len(texts) // 2]
        if change is not str and generator.random() < 0.3:  # people of one kind share their habits
            sides = [self._side(change(text.text)) for text in texts[:25]]
        else:
            sides = [self.side(text.text) for text in texts]
        usable = list(filter(None, sides))
        return Cohort(self.front.encoder.parts, usable) if len(usable) >= LEAST_TEXTS else None


def imitation_trials(front: FrontEnd, problems: Iterable[Problem]) -> Iterator[Trial]:
    """Where a problem's questioned text is not by the known writer, it is an imitation."""
    for problem in problems:
        texts = (text.text for text in (problem.questioned, *problem.known))
        questioned, *known = map(front.side, front.language.annotate(texts))
        for side in (front.pooled(known), known[0]):
            yield front.measure(side, questioned) | {"same": problem.same}


def trials_of(
    front: FrontEnd,
    kinds: Mapping[str, Sequence[Document]],
    kind: str,
    settings: VerifierSettings,
    seed: int,
    has_sources: bool = True,
) -> Iterator[Trial]:
    """A kind counts by the root of its number of authors, as in training."""
    texts = manageable_authors(kinds[kind], seed)
    others = [
        replace(text, discourse_type=name)
        for name, own in kinds.items()
        if name != kind
        for text in own[:: len(own) // LENT_TEXTS + 1]
    ]
    authors = min(len({text.author for text in texts}), AUTHORS_THAT_COUNT)
    sittings = math.ceil(settings.sittings * authors**0.5)
    # A linear calibration cannot allow for habits, so their cases are left to be outliers.
    conditions = [name for name in CONDITIONS if settings.hidden_units or name != "habit"]
    for trial in Trials(front, texts, others, has_sources, seed).run(sittings, conditions):
        yield trial | {"kind": kind}
