"""One offline page on where the writer changes."""

from bisect import bisect_left
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from avgraph.evidence.notices import UNFIT
from avgraph.models.verifier import Model
from avgraph.reporting import drawing
from avgraph.reporting.drawing import GREY, colour, house_style, new_figure, rendered
from avgraph.reporting.pages import Heading, fill_finding, shown, with_joined_cuts
from avgraph.reporting.wording import change_means, segmentation_in_words, turn_in_words
from avgraph.tasks.annotation import AnnotatedText
from avgraph.tasks.habits import habits
from avgraph.tasks.segment import NOBODY, Segmentation, Turn

MOST_EXPLAINED, HABITS, MOST_ROWS = 10, 5, 10
LEAST_SHOWN = 0.2  # a candidate gets a row of the plot if a paragraph is so likely to be theirs


@house_style()
def segment_page(model: Model, found: Segmentation, annotated: AnnotatedText, label: str) -> str:
    (prose, tokens), turns = annotated, found.turns()
    spans = list(pairwise([*(found.paragraphs[turn.first].start for turn in turns), len(prose)]))
    parts = (tokens.part(*(bisect_left(tokens.starts, at) for at in span)) for span in spans)
    pairs = zip(turns[1 : MOST_EXPLAINED + 1], pairwise(parts), strict=False)
    joined = with_joined_cuts(prose)
    return fill_finding(
        "segment_page.html",
        model,
        Heading.of(label, {"The text as read": prose}),
        about=model.origin,
        finding=segmentation_in_words(found),
        meaning=change_means(found),
        warnings=found.warnings,
        prose=prose,
        unit=found.unit,
        is_named=bool(found.chances),
        figure=rendered(_along_the_text(found)) if UNFIT.isdisjoint(found.codes) else None,
        changes=[(turn.first + 1, habits(model, [a], [b], HABITS)) for turn, (a, b) in pairs],
        stretches=[
            (turn_in_words(turn, found.unit), _colour(turn), shown(joined, *span).strip())
            for turn, span in zip(turns, spans, strict=True)
        ],
    )


def _colour(turn: Turn) -> str:
    return GREY if turn.name == NOBODY else colour(turn.author)


def _along_the_text(found: Segmentation) -> Figure:
    """A row for each writer, and one for the changes. A paragraph is as wide as it is long."""
    words = [len(found.text[own.start : own.end].split()) for own in found.paragraphs]
    edges = np.cumsum([0, *words])
    rows = _rows(found)
    figure = new_figure(9, 1.5 + 0.55 * len(rows))
    *above, below = figure.subplots(
        len(rows) + 1, 1, sharex=True, height_ratios=[*[1] * len(rows), 1.8]
    )
    colours = {turn.name: _colour(turn) for turn in found.turns()}
    for axes, (name, chances) in zip(above, rows.items(), strict=True):
        axes.stairs(chances, edges, fill=True, color=colours.get(name, GREY), lw=0)
        _label(axes, drawing.label(name), with_scale=bool(found.chances))
    below.vlines(
        edges[1:-1], 0, found.probabilities, color="black", lw=2 if len(words) < 150 else 1
    )
    marked = edges[1:-1][np.array(found.changes, bool)]
    below.plot(marked, np.ones(len(marked)), "v", color="black", ms=4, clip_on=False)
    _label(below, "Chance of\na change", with_scale=True)
    below.set(xlabel="Words from the start", xlim=(0, edges[-1]))
    below.xaxis.set_major_formatter("{x:,.0f}")
    return figure


def _rows(found: Segmentation) -> dict[str, np.ndarray]:
    """Without candidates, a row only shows which paragraphs a writer was given."""
    if found.chances:
        rows = {name or NOBODY: np.array(chances) for name, chances in found.chances.items()}
        rows = {name: row for name, row in rows.items() if row.max() > LEAST_SHOWN}
    else:
        authors = np.array([paragraph.author for paragraph in found.paragraphs])
        rows = {turn.name: 1.0 * (authors == turn.author) for turn in found.turns()}
    largest = sorted(rows, key=lambda name: -rows[name].sum())[:MOST_ROWS]
    order = [*(turn.name for turn in found.turns()), *largest]
    return {name: rows[name] for name in order if name in largest}


def _label(axes: Axes, name: str, with_scale: bool) -> None:
    axes.set_ylabel(name, rotation=0, ha="right", va="center")
    axes.set(ylim=(0, 1), yticks=[0, 1] if with_scale else [])
    if with_scale:
        axes.axhline(0.5, ls=":", lw=0.6, color=GREY)
