"""A text's paragraphs, by writer: the answer of `segment`, with or without candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.evidence.notices import Notice, Warned, notices
from avgraph.evidence.quality import word_length
from avgraph.lang.tokens import Tokens
from avgraph.models.sequence import sequence_model
from avgraph.models.verifier import Model
from avgraph.tasks.annotation import AnnotatedText, left_out_notes
from avgraph.tasks.changes import find_changes, find_writers, has_short_turns, passages
from avgraph.tasks.paragraphs import Paragraphs, Span, token_bounds
from avgraph.tasks.rolling import Known, Rolled, roll
from avgraph.tasks.sides import other_language
from avgraph.text.paragraphs import paragraph_spans
from avgraph.text.prose import Prose
from avgraph.text.sentences import sentence_spans

MOST_PARAGRAPHS = 20_000
LEAST_TOKENS, LEAST_IN_THREAD = 200, 40
UNBROKEN = 0.9  # of a text, in one paragraph
NOBODY = "No candidate"
FORMAL = Notice(
    "formal_prose",
    "This is formal prose, whose conventions hide many changes of writer, so finding none says "
    "little. If you have texts known to be by the possible writers, give them as --candidates.",
)


class Paragraph(NamedTuple):
    start: int
    end: int
    author: int  # from 1, in order of appearance


class NamedParagraph(NamedTuple):
    start: int
    end: int
    author: int
    candidate: str | None
    probability: float | None  # that this candidate wrote it, or that none did


class Turn(NamedTuple):
    first: int  # paragraph, from 0
    beyond: int
    author: int
    name: str
    probability: float | None  # with candidates, the mean over its text


class TooManyParagraphs(AvgraphError):
    pass


@dataclass(frozen=True)
class Segmentation(Warned):
    """A text's paragraphs, by writer.

    Attributes:
        paragraphs: Each with `start`, `end` and `author`. With candidates, each also has
            `candidate`, a name or None, and the `probability` of that.
        changes: For each boundary, 1 if the writer seems to change there, and else 0.
        probabilities: For each boundary, the chance of a change just there. A change that is
            sure, but whose place is not, spreads its chance over several.
        warnings: Reasons to doubt the answer. `codes` has a word for each.
        text: The text as read, into which `start` and `end` point.
        unit: "paragraph", or "sentence" for a text without paragraph breaks.
        chances: For each candidate, and for None, the chance of each paragraph.
    """

    paragraphs: list[Paragraph] | list[NamedParagraph]
    changes: list[int]
    probabilities: list[float]
    warnings: list[Notice]
    text: str = field(repr=False)
    unit: str = "paragraph"
    chances: dict[str | None, list[float]] = field(default_factory=dict, repr=False)

    def turns(self) -> list[Turn]:
        """Return the runs of paragraphs by one writer."""
        cuts = np.flatnonzero(self.changes).tolist()
        runs = passages(len(self.paragraphs), cuts) if self.paragraphs else []
        return [self._turn(*run) for run in runs]

    def _turn(self, first: int, beyond: int) -> Turn:
        own = self.paragraphs[first:beyond]
        turn = Turn(first, beyond, own[0].author, f"Writer {own[0].author}", None)
        if not isinstance(own[0], NamedParagraph) or not self.chances:
            return turn
        name = own[0].candidate
        lengths = [paragraph.end - paragraph.start for paragraph in own]
        chance = float(np.average(self.chances[name][first:beyond], weights=lengths))
        return turn._replace(name=NOBODY if name is None else name, probability=chance)


def check_prior(prior: float | None) -> None:
    if prior is not None and not (isinstance(prior, int | float) and 0 < prior < 1):
        raise AvgraphError(
            f"The prior must lie between 0 and 1, and cannot be {prior!r}. It is the chance of a "
            "new writer at each boundary: such as 0.5 for a forum's thread, or 0.01 for a book."
        )


def segment_text(
    model: Model,
    annotated: AnnotatedText,
    prior: float | None = None,
    known: Known | None = None,
    lines: Sequence[Span] | None = None,
) -> Segmentation:
    """`lines` stand in for the text's own paragraphs."""
    prose, tokens = annotated
    spans, unit = _units(annotated, lines)
    every = token_bounds(tokens, spans)
    bounds = np.unique(every)
    if refusal := _refusal(model, tokens, np.diff(bounds), prior):
        return refused(annotated, refusal, bool(known), lines)
    fitted = sequence_model()
    text = Paragraphs(model, tokens, bounds, known.rate if known else None)
    chances, sure, cuts = find_changes(fitted.changes, text, prior)
    rolled = roll(fitted.naming, text, chances, sure, known) if known else None
    # A paragraph with none of the writer's words, such as a quotation, goes with the next.
    rows = bounds.searchsorted(every[:-1]).clip(max=len(text) - 1)
    authors = _authors(text, cuts, rolled)[rows].tolist()
    changes = [int(a != b) for a, b in pairwise(authors)]
    chances = np.append(rolled.changes if rolled else chances, 0)[rows[:-1]] * np.diff(rows)
    paragraphs = [Paragraph(*span, author) for span, author in zip(spans, authors, strict=True)]
    answer = changes, chances.tolist()
    if not known or not rolled:
        warnings = [FORMAL] if not cuts and _is_formal(model, tokens) else []
        return Segmentation(paragraphs, *answer, warnings + _remarks(prose), prose, unit)
    names = [*known.names, None]
    named = [
        NamedParagraph(*paragraph, names[choice], float(rolled.chances[row, choice]))
        for paragraph, row, choice in zip(paragraphs, rows, rolled.choices[rows], strict=True)
    ]
    by_name = dict(zip(names, rolled.chances[rows].T.tolist(), strict=True))
    return Segmentation(named, *answer, _remarks(prose), prose, unit, by_name)


def refused(
    annotated: AnnotatedText, refusal: Notice, is_named: bool, lines: Sequence[Span] | None = None
) -> Segmentation:
    spans, unit = _units(annotated, lines)
    whole = [Paragraph(*span, 1) for span in spans]
    paragraphs = [NamedParagraph(*own, None, None) for own in whole] if is_named else whole
    count = len(spans[1:])
    warnings = [refusal, *_remarks(annotated.prose)]
    return Segmentation(paragraphs, [0] * count, [0.0] * count, warnings, annotated.prose, unit)


def _remarks(prose: Prose) -> list[Notice]:
    return [*notices("damaged_text", prose.notes), *left_out_notes([prose])]


def _units(annotated: AnnotatedText, lines: Sequence[Span] | None) -> tuple[Sequence[Span], str]:
    prose, tokens = annotated
    spans, unit = lines or paragraph_spans(prose), "paragraph"
    if not lines and np.diff(token_bounds(tokens, spans)).max(initial=0) > UNBROKEN * len(tokens):
        spans, unit = [part for span in spans for part in sentence_spans(prose, *span)], "sentence"
    if len(spans) > MOST_PARAGRAPHS:
        raise TooManyParagraphs(
            f"The limit is {MOST_PARAGRAPHS:,} {unit}s. Use a part of the text."
        )
    return spans, unit


def _refusal(model: Model, tokens: Tokens, sizes: np.ndarray, prior: float | None) -> Notice | None:
    is_thread = len(sizes) > 0 and has_short_turns(sizes, prior)
    if len(tokens) < (LEAST_IN_THREAD if is_thread else LEAST_TOKENS):
        return Notice(
            "too_short",
            f"Too short to divide: the text has {len(tokens)} words and marks of its own, and "
            f"needs {LEAST_TOKENS}. A thread of short posts, with a --prior such as 0.5, needs "
            f"{LEAST_IN_THREAD}.",
        )
    if len(sizes) < 2:
        cause = "There is nowhere to divide the text: it needs two paragraphs or sentences."
        return Notice("too_short", cause)
    return None if model.language.recognises(tokens) else other_language(model.language.name)


def _is_formal(model: Model, tokens: Tokens) -> bool:
    alone = model.backend.alone
    return bool(alone and alone.margins.is_formal({"word_length": word_length(tokens)}))


def _authors(text: Paragraphs, cuts: Sequence[int], rolled: Rolled | None) -> np.ndarray:
    """Number the candidates, and the writers of what is nobody's, in order of appearance."""
    is_open = np.ones(len(text), bool)
    writers = np.zeros(len(text), int)
    if rolled:
        is_open = rolled.choices == rolled.chances.shape[1] - 1
        writers = -rolled.choices - 1
        edges = np.flatnonzero(np.diff(is_open))
        cuts = sorted([*edges.tolist(), *(c for c in cuts if abs(edges - c).min(initial=2) > 1)])
    runs = [run for run in passages(len(text), cuts) if is_open[run[0]]]
    for run, writer in zip(runs, find_writers(text, runs), strict=True):
        writers[slice(*run)] = writer
    numbers = {writer: n for n, writer in enumerate(dict.fromkeys(writers.tolist()), start=1)}
    return np.array([numbers[writer] for writer in writers.tolist()])
