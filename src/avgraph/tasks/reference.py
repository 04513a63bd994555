"""Reference texts: a cohort for each case and, if their writers are named, cases of their own."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from avgraph.base.errors import AvgraphError, counted
from avgraph.base.progress import track
from avgraph.corpus.records import Document
from avgraph.corpus.sampling import draw_cases, within_source
from avgraph.evidence.calibration import Adaptation
from avgraph.evidence.cohort import LEAST_TEXTS, MOST_TEXTS, Cohort
from avgraph.evidence.decision import decide
from avgraph.evidence.measures import error_rates
from avgraph.evidence.overlap import COPY_RUN, CopyFinder, originals
from avgraph.evidence.quality import Measures, Side
from avgraph.evidence.record import Rates
from avgraph.models.verifier import Model
from avgraph.tasks.sides import side_of
from avgraph.text.cleaning import fingerprint

MOST_TOKENS = 3000  # of each text
GROUPS = 4  # of writers, each of which has the others' texts as the cohort of its own cases
MOST_CONTROLS = 100  # in each group
LEAST_WRITERS = 4  # with cases of their own, for an adaptation


class Control(NamedTuple):
    measures: Measures
    same: bool
    writer: str | None


class Reference:
    def __init__(
        self, model: Model, texts: Sequence[Side], labels: Sequence[Document], doubted: int = 0
    ) -> None:
        """`labels` give each text's author and source. The last `doubted` may be by others."""
        self.model, self.texts, self.labels = model, texts, labels
        self._trusted = len(texts) - doubted
        self._cohort = Cohort(model.encoder.parts, texts)
        self._finder = CopyFinder([text.runs[COPY_RUN] for text in texts])

    def copies_of(self, texts: Sequence[Side]) -> set[int]:
        return {
            row for text in texts for row in self._finder.copies_of(text.runs[COPY_RUN]).tolist()
        }

    def rows_of(self, *writers: str | None) -> set[int]:
        return {
            row for row, text in enumerate(self.labels) if text.author and text.author in writers
        }

    def measure(self, known: Side, questioned: Side, case: Measures, without: set[int]) -> Measures:
        """Return the cohort's measures, or none if too few texts are left `without` those rows."""
        rows = [row for row in range(len(self.texts)) if row not in without]
        return (
            self._cohort.measure(known, questioned, case, rows) if len(rows) >= LEAST_TEXTS else {}
        )

    @cached_property
    def controls(self) -> list[Control]:
        """The named writers' own cases."""
        trusted = self.labels[: self._trusted]
        writers = list(dict.fromkeys(text.author for text in trusted if text.author))
        count = min(GROUPS, len(writers) // 2)
        groups = (writers[turn::count] for turn in track(range(count), "Trying the reference"))
        return [control for group in groups for control in self._controls_of(group)]

    def _controls_of(self, writers: Sequence[str]) -> Iterator[Control]:
        without = self.rows_of(*writers)
        rows = sorted(row for row in without if row < self._trusted)
        # The sampler takes authors in the order of their names, on which nothing may depend.
        labels = [
            Document("", "", f"{writers.index(str(text.author)):04}", None, text.source)
            for text in (self.labels[row] for row in rows)
        ]
        draws = draw_cases(labels, MOST_CONTROLS, seed=0)
        for draw in [] if within_source(labels, draws) else draws:
            known = self.model.front.pooled([self.texts[rows[place]] for place in draw.known])
            questioned = self.texts[rows[draw.questioned]]
            measures = self.model.front.measure(known, questioned)
            if beside := self.measure(known, questioned, measures, without):
                writer = self.labels[rows[draw.known[0]]].author
                yield Control(measures | beside, draw.same, writer)

    @cached_property
    def adaptation(self) -> Adaptation | None:
        writers = len({control.writer for control in self.controls})
        if writers < LEAST_WRITERS:
            return None
        fitted = self.model.backend.with_reference
        scores = np.array([fitted.calibration.regression(c.measures) for c in self.controls])
        same = np.array([control.same for control in self.controls])
        return Adaptation.fit(scores, same, writers, fitted.spread)

    def rates(self) -> Rates | None:
        """Return the verdicts that those cases get."""
        if not self.adaptation:
            return None
        decisions = (decide(self.model.backend, c.measures, self.adaptation) for c in self.controls)
        ratios = np.array([decision.log10_lr for decision in decisions])
        same = np.array([control.same for control in self.controls])
        return Rates(pairs=len(same), **error_rates(ratios, same))


def read_reference(model: Model, documents: Sequence[Document]) -> tuple[Reference, list[str]]:
    """Return a reference of the openings of the texts that can be used, and notes on the others."""
    ordered = sorted(
        documents, key=lambda text: (fingerprint(text.text), text.text, str(text.author))
    )
    annotated = model.language.annotate(text.text for text in ordered[:MOST_TEXTS])
    openings = (t.part(0, MOST_TOKENS) if len(t) > MOST_TOKENS else t for t in annotated)
    read = (side_of(model, tokens) for tokens in track(openings, "Reading the reference"))
    sides = {row: side for row, side in enumerate(read) if isinstance(side, Side)}
    homes = originals([side.runs[COPY_RUN] for side in sides.values()])
    rows = [row for place, row in enumerate(sides) if homes[place] == place]
    skipped = {
        f"for being too short or not {model.language.name}": len(ordered[:MOST_TEXTS]) - len(sides),
        "for being a draft or a copy of another": len(sides) - len(rows),
        f"past the first {MOST_TEXTS}": len(ordered[MOST_TEXTS:]),
    }
    notes = [f"Skipped {counted(n, 'reference text')} {why}." for why, n in skipped.items() if n]
    if len(rows) < LEAST_TEXTS:
        raise AvgraphError(
            f"The reference has {counted(len(rows), 'usable text')}, but needs "
            f"{LEAST_TEXTS}, and a few dozen are better. {' '.join(notes)}".strip()
        )
    return Reference(model, [sides[row] for row in rows], [ordered[row] for row in rows]), notes
