"""Each writer's new text against their earlier ones, with the rest of the class beside them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.encoders.encoder import unit
from avgraph.evidence.caution import TELLING, Caution
from avgraph.evidence.likelihood import probability
from avgraph.evidence.notices import UNFIT, Notice
from avgraph.evidence.reference import LEAST_TEXTS, ReferenceRule
from avgraph.evidence.style import Style
from avgraph.evidence.verdict import Verdict, verdict_for
from avgraph.tasks.exhibits import exhibits
from avgraph.tasks.verify import Judge, Side
from avgraph.text.prose import Prose

GROUPS, MOST_REFERENCE, MOST_CONTROLS = 4, 100, 3  # the last for each writer
LEAST_CONTROLS, MOST_FALSE_ALARMS, USUAL_FALSE_ALARMS = 20, 0.08, 0.05
BETTER_FIT = 4.0  # standard deviations of a text's likeness to the writers
# A class is all of one kind, and its controls check the result, so fewer cautions are needed.
CLASS_RULE = ReferenceRule(
    caution=Caution(
        trust_for=(1.3, 1.3), trust_against=(0.94, 1.05), lone_for=0.9, lone_against=0.8
    ),
    slope=(0.05, 1.8),
    even=0.5,
    control_weight=0.2,
    against=1,
    sound_control=(-9, -8),
    own_text=(98, 99),
)
SMALL_CLASS = "The class has too few texts to serve as reference, so each case stands alone."
NO_EARLIER_TEXT = Notice("missing_text", "There is no earlier text by this writer.")
NO_NEW_TEXT = Notice("missing_text", "There is no new text by this writer.")
ALL_DIFFER = (
    "The new texts as a whole are unlike their writers' earlier ones, as after a change of genre, "
    "or if most are by others. Only those that differ more than the rest are flagged."
)


@dataclass(frozen=True)
class Screened:
    """One new text. The verdict "different authors" is a flag: a reason to look closer."""

    author: str
    name: str | None  # of the text; None if the writer handed in none
    verdict: Verdict
    better_fit: str | None = None  # a classmate


@dataclass(frozen=True)
class Screening:
    """A class's new texts.

    Attributes:
        rows: Each with `author`, `name`, `verdict` and `better_fit`, the most concerning first.
        expected_false_alarms: How many flags a class of this size would get if all were honest.
        controls: The number of earlier texts that were screened as if they were new.
        warnings: On the class as a whole.
    """

    rows: list[Screened]
    expected_false_alarms: float
    controls: int
    warnings: list[str]


class NewText(NamedTuple):
    author: str
    name: str
    prose: Prose


def unanswered(author: str, name: str | None, cause: Notice) -> Screened:
    return Screened(author, name, Verdict(0.5, 0.0, "inconclusive", [cause]))


def by_concern(rows: Sequence[Screened]) -> list[Screened]:
    def concern(row: Screened) -> tuple[object, ...]:
        verdict = row.verdict
        is_held_back = verdict.declined and was_compared(verdict)  # it has no ratio, but is alike
        return not is_flag(verdict), is_held_back, verdict.log10_lr, row.author, row.name or ""

    return sorted(rows, key=concern)


def is_flag(verdict: Verdict) -> bool:
    return verdict.verdict == "different authors"


def was_compared(verdict: Verdict) -> bool:
    """Tell whether a text could have been flagged."""
    return UNFIT.isdisjoint(verdict.codes)


def screen_class(
    judge: Judge, known: Mapping[str, Sequence[Prose]], new: Sequence[NewText]
) -> Screening:
    def side(texts: Sequence[Prose]) -> Side:
        found = judge.side([exhibit.tokens for exhibit in exhibits(judge.model.language, texts)])
        return replace(found, profile=None)  # each group has its own scale

    earlier = {author: side(texts) for author, texts in track(sorted(known.items()), "Reading")}
    sides = [side([text.prose]) for text in track(new, "Reading new texts")]
    owners = [*earlier.items(), *zip((text.author for text in new), sides, strict=True)]
    rows = [
        unanswered(text.author, text.name, NO_EARLIER_TEXT)
        for text in new
        if text.author not in earlier
    ]
    fits, controls, judged, notes = _Fits(earlier), list[float](), [], set()
    for group, own in _groups(judge, sorted(earlier), owners):
        notes |= set() if own.reference else {SMALL_CLASS}
        placed = {author: own.adopt(earlier[author]) for author in group}
        controls += (ratio for author in group for ratio in _controls(own, earlier[author]))
        for text, ready in zip(new, sides, strict=True):
            if text.author in placed:
                both = placed[text.author], own.adopt(ready)
                verdict = _without_cures(own.conclude(known[text.author], text.prose, *both))
                is_open = was_compared(verdict) and verdict.verdict != "same author"
                rival = fits.better(text.author, ready) if is_open else None
                judged.append(Screened(text.author, text.name, verdict, rival))

    answered = [row.verdict.log10_lr for row in judged if row.verdict.log10_lr]
    shift, trust = _corrections(np.array(controls), np.array(answered))
    notes |= {ALL_DIFFER} if shift else set()
    rows += [
        replace(row, verdict=_corrected(row.verdict, shift, trust).settled()) for row in judged
    ]
    # Few controls say little, so they are weighed together with the rate in other classes.
    alarms = sum(ratio * trust <= -TELLING for ratio in controls)
    rate = (alarms + USUAL_FALSE_ALARMS * LEAST_CONTROLS) / (len(controls) + LEAST_CONTROLS)
    compared = sum(was_compared(row.verdict) for row in rows)
    return Screening(by_concern(rows), rate * compared, len(controls), sorted(notes))


def _without_cures(verdict: Verdict) -> Verdict:
    """The class is its own reference, so no warning should ask for another."""
    cure = re.compile(r" Give --reference[^.]*\.|, or give --reference[^.]*")
    warnings = [Notice(warning.code, cure.sub("", warning)) for warning in verdict.warnings]
    return replace(verdict, warnings=warnings)


def _groups(
    judge: Judge, authors: list[str], owners: list[tuple[str, Side]]
) -> Iterator[tuple[list[str], Judge]]:
    """Yield some writers, and a judge whose reference is the other writers' texts."""
    count = GROUPS if len(authors) > 3 * GROUPS else len(authors)
    for turn in track(range(count), "Screening"):
        group = authors[turn::count]
        others = [side.style for author, side in owners if side.style and author not in group]
        vectors = [vector for style in others for vector in style.vectors[:2]]
        rows = np.linspace(0, len(vectors) - 1, min(len(vectors), MOST_REFERENCE)).astype(int)
        enough = len(vectors) >= LEAST_TEXTS
        yield (
            group,
            judge.beside(np.stack([vectors[n] for n in rows]), CLASS_RULE) if enough else judge,
        )


def _controls(judge: Judge, earlier: Side) -> Iterator[float]:
    """Yield the ratios of a writer's earlier texts, each against the others."""
    style, scale = earlier.style, judge.scale
    if style is None or (count := len(style.lengths)) < 2:
        return
    for row in range(min(count, MOST_CONTROLS)):
        rest, one = (Style(*(x[rows] for x in style)) for rows in (np.arange(count) != row, [row]))
        yield scale.weigh(scale.profile(rest), scale.profile(one))


def _corrections(controls: np.ndarray, new: np.ndarray) -> tuple[float, float]:
    """Return what to add to the ratios against a writer, and then what to multiply them by."""
    shift, trust = 0.0, 1.0
    if len(new) >= 10:  # in a sound class, the better half of the new texts fit their writers
        shift = max(0.0, -float(np.quantile(new, 0.6)))
    if len(controls) >= LEAST_CONTROLS:
        trust = TELLING / max(TELLING, -float(np.quantile(controls, MOST_FALSE_ALARMS)))
    return shift, trust


def _corrected(verdict: Verdict, shift: float, trust: float) -> Verdict:
    if verdict.log10_lr >= 0:
        return verdict
    ratio = min(verdict.log10_lr + shift, 0) * trust
    name = verdict_for(ratio, in_doubt=not is_flag(verdict))
    return replace(verdict, log10_lr=ratio, probability=float(probability(ratio)), verdict=name)


class _Fits:
    """How like each writer a text is, beyond that writer's likeness to the whole class."""

    def __init__(self, earlier: Mapping[str, Side]) -> None:
        styles = {author: side.style for author, side in earlier.items() if side.style}
        self.authors = list(styles)
        self.means = np.array([style.shares @ style.vectors for style in styles.values()])
        if styles:
            self.centre = self.means.mean(0)
            self.means = unit(self.means - self.centre)

    def better(self, author: str, new: Side) -> str | None:
        if new.style is None or len(self.authors) < LEAST_TEXTS:
            return None
        likeness = self.means @ (new.style.vectors[0] - self.centre)
        best = int(likeness.argmax())
        rest = np.delete(likeness, best)
        stands_out = likeness[best] > rest.mean() + BETTER_FIT * rest.std()
        return self.authors[best] if stands_out and self.authors[best] != author else None
