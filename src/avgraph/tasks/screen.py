"""Each writer's new text against their earlier ones, with the rest of the class beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.corpus.records import Document
from avgraph.encoders.encoder import unit
from avgraph.evidence.cohort import LEAST_TEXTS
from avgraph.evidence.likelihood import FALSE_DIFFERENT
from avgraph.evidence.notices import UNFIT, Notice
from avgraph.evidence.overlap import COPY_RUN, originals
from avgraph.evidence.quality import Side
from avgraph.evidence.verdict import Verdict
from avgraph.tasks.reference import Reference
from avgraph.tasks.sides import usable
from avgraph.tasks.verify import Measured, Scorer
from avgraph.text.prose import Prose

MOST_WRITERS, TEXTS_EACH = 40, 3  # that serve as reference
PRIOR_CONTROLS = 40  # the model's own rate of false alarms counts as so many of the class's cases
BETTER_FIT = 4.0  # standard deviations of a text's likeness to the writers
SMALL_CLASS = "The class has too few texts to serve as reference, so each case stands alone."
NO_EARLIER_TEXT = Notice("missing_text", "There is no earlier text by this writer.")
NO_NEW_TEXT = Notice("missing_text", "There is no new text by this writer.")
MOST_DIFFER = Notice(
    "class_differs",
    "Most of the new texts are unlike their writers' earlier ones, as after a change of genre, or "
    "if most are by others. So one flag says little.",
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
        controls: The number of cases in which an earlier text was screened as if it were new.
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
    scorer: Scorer, known: Mapping[str, Sequence[Prose]], new: Sequence[NewText]
) -> Screening:
    """`scorer` gets the class as its reference."""
    # In an order of the texts' own, so that the writers' names change nothing.
    writers = sorted(known, key=lambda author: sorted(known[author]))
    earlier = {a: usable(list(map(scorer.read, known[a])))[0] for a in track(writers, "Reading")}
    scorer.reference = _class_as_reference(scorer, earlier, new)
    fits = _Fits(scorer, earlier)
    rows, cases = [], []
    for text in track(new, "Screening"):
        if text.author not in known:
            rows.append(unanswered(text.author, text.name, NO_EARLIER_TEXT))
            continue
        cases.append(scorer.measure_case(known[text.author], text.prose, text.author))
        verdict = scorer.verdict(cases[-1], with_cures=False)
        side = scorer.read(text.prose)[1]
        is_open = was_compared(verdict) and verdict.verdict != "same author"
        rival = fits.better(text.author, side) if is_open and isinstance(side, Side) else None
        rows.append(Screened(text.author, text.name, verdict, rival))

    compared = [row for row in rows if was_compared(row.verdict)]
    warnings = [] if scorer.reference else [SMALL_CLASS]
    if len(compared) >= LEAST_TEXTS and np.median([r.verdict.log10_lr for r in compared]) < 0:
        warnings.append(MOST_DIFFER)
        for row in compared:
            row.verdict.warnings.append(MOST_DIFFER)
    rate, controls = _false_alarms(scorer, cases)
    return Screening(by_concern(rows), rate * len(compared), controls, warnings)


def _class_as_reference(
    scorer: Scorer, earlier: Mapping[str, list[Side]], new: Sequence[NewText]
) -> Reference | None:
    """The new texts join it, since what they share is the assignment's and no writer's."""
    writers = [author for author, texts in earlier.items() if texts][:MOST_WRITERS]
    trusted = [(author, text) for author in writers for text in earlier[author][:TEXTS_EACH]]
    ordered = sorted(new, key=lambda text: (text.author not in writers, text.prose))[:MOST_WRITERS]
    read = ((text.author, scorer.read(text.prose)[1]) for text in ordered)
    both = trusted + [(author, side) for author, side in read if isinstance(side, Side)]
    homes = originals([side.runs[COPY_RUN] for _, side in both])
    rows = [row for row, home in enumerate(homes) if home == row]
    if len(rows) < LEAST_TEXTS + TEXTS_EACH + 1:
        return None
    labels = [Document("", "", both[row][0]) for row in rows]
    doubted = sum(row >= len(trusted) for row in rows)
    return Reference(scorer.model, [both[row][1] for row in rows], labels, doubted)


def _false_alarms(scorer: Scorer, cases: Sequence[Measured]) -> tuple[float, int]:
    """Return the share of honest texts that would be flagged, and the class's number of controls.

    Few controls say little, so they are weighed together with the model's own record.
    """
    outcomes = scorer.model.outcomes(bool(scorer.reference)) or scorer.model.outcomes(False)
    usual = FALSE_DIFFERENT
    if outcomes and (measured := [case.measures for case in cases if case.measures]):
        bands = (outcomes.band(bool(case["several"]), int(case["shorter"])) for case in measured)
        usual = float(np.mean([(band or outcomes).false_different for band in bands]))
    rates = scorer.reference.rates() if scorer.reference else None
    if rates is None:
        return usual, 0
    controls = rates.pairs // 2
    rate = np.average([usual, rates.false_different], weights=[PRIOR_CONTROLS, controls])
    return float(rate), controls


class _Fits:
    """How like each writer a text is, beyond that writer's likeness to the whole class."""

    def __init__(self, scorer: Scorer, earlier: Mapping[str, list[Side]]) -> None:
        self.authors = [author for author, texts in earlier.items() if texts]
        means = np.array([scorer.model.front.pooled(earlier[a]).vector for a in self.authors])
        self.centre = means.mean(0) if self.authors else means
        self.means = unit(means - self.centre)

    def better(self, author: str, new: Side) -> str | None:
        if len(self.authors) < LEAST_TEXTS:
            return None
        likeness = self.means @ (new.vector - self.centre)
        best = int(likeness.argmax())
        rest = np.delete(likeness, best)
        stands_out = likeness[best] > rest.mean() + BETTER_FIT * rest.std()
        return self.authors[best] if stands_out and self.authors[best] != author else None
