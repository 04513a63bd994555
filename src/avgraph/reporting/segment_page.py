"""One offline page on where the writer changes."""

from bisect import bisect_left
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from avgraph.models.verifier import Model
from avgraph.reporting.drawing import GREY, colour, house_style, new_figure, rendered
from avgraph.reporting.pages import Heading, fill_finding, shown, with_joined_cuts
from avgraph.reporting.wording import CHANGE_MEANS, segmentation_in_words
from avgraph.tasks.annotation import AnnotatedText
from avgraph.tasks.habits import habits
from avgraph.tasks.segment import Segmentation

MOST_EXPLAINED, HABITS = 10, 5


@house_style()
def segment_page(model: Model, found: Segmentation, annotated: AnnotatedText, label: str) -> str:
    (prose, tokens), paragraphs = annotated, found.paragraphs
    firsts = [0, *(np.flatnonzero(found.changes) + 1).tolist()][: len(paragraphs)]
    spans = list(pairwise([*(paragraphs[first].start for first in firsts), len(prose)]))
    parts = (tokens.part(*(bisect_left(tokens.starts, at) for at in span)) for span in spans)
    pairs = zip(firsts[1 : MOST_EXPLAINED + 1], pairwise(parts), strict=False)
    writers = [paragraphs[first].author for first in firsts]
    joined = with_joined_cuts(prose)
    return fill_finding(
        "segment_page.html",
        model,
        Heading.of(label, {"The text as read": prose}),
        finding=segmentation_in_words(found),
        meaning=CHANGE_MEANS,
        warnings=found.warnings,
        prose=prose,
        figure=rendered(_style_along(found, firsts)),
        changes=[(first + 1, habits(model, [a], [b], HABITS)) for first, (a, b) in pairs],
        stretches=[
            (writer, colour(writer), first + 1, shown(joined, *span).strip())
            for writer, first, span in zip(writers, firsts, spans, strict=True)
        ],
    )


def _style_along(found: Segmentation, firsts: list[int]) -> Figure:
    figure, count = new_figure(9, 3.6), len(found.paragraphs)
    above, below = figure.subplots(2, 1, sharex=True)
    boundaries = np.arange(1, count) + 0.5
    above.plot(boundaries, found.contrasts, color="black")
    below.vlines(boundaries, 0, found.probabilities, color="black", lw=3 if count < 150 else 1)
    below.axhline(0.5, ls=":", color=GREY)
    for first, beyond in pairwise([*firsts, count]):
        writer = found.paragraphs[first].author
        for axes in (above, below):
            axes.axvspan(first + 0.5, beyond + 0.5, color=colour(writer), alpha=0.2, lw=0)
        place = above.get_xaxis_transform()
        above.text((first + beyond + 1) / 2, 1.03, str(writer), ha="center", transform=place)
    above.set(ylabel="Shift in style", yticks=[], title="Writer\n")
    below.set(ylabel="Chance", xlabel="Paragraph", ylim=(0, 1), xlim=(0.5, max(count, 1) + 0.5))
    below.locator_params("x", integer=True)
    return figure
