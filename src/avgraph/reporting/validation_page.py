"""One offline page on a validation, with its Tippett plot."""

from collections.abc import Sequence

import numpy as np

from avgraph.corpus.records import Corpus
from avgraph.evidence.likelihood import STRONGEST, TELLING
from avgraph.models.verifier import Model
from avgraph.reporting import validation_wording
from avgraph.reporting.pages import Heading, fill_finding
from avgraph.tasks.validation import Validation

WIDTH, HEIGHT = 600, 300  # of the plot inside its axes


def validation_page(
    model: Model, found: Validation, corpus: Corpus, reference: Corpus, label: str
) -> str:
    inputs = {
        f"{name} texts, sorted and joined by NUL": "\0".join(
            sorted(d.text for d in given.documents)
        )
        for name, given in (("corpus", corpus), ("reference", reference))
        if given.documents
    }
    return fill_finding(
        "validation_page.html",
        model,
        Heading.of(label, inputs),
        found=found,
        wording=validation_wording,
        warnings=found.warnings,
        about=found.model,
        curves={name: _curve(ratios) for name, ratios in found.log10_lrs.items()},
        width=WIDTH,
        height=HEIGHT,
        x=_x,
        telling=TELLING,
    )


def _x(log10_lr: float) -> float:
    return round(WIDTH * (float(np.clip(log10_lr / STRONGEST, -1, 1)) + 1) / 2, 1)


def _curve(rising: Sequence[float]) -> str:
    """Return the SVG path of the share of cases that reach each ratio."""
    steps = (
        f"H{_x(ratio)}V{HEIGHT * passed / len(rising):.1f}"
        for passed, ratio in enumerate(rising, start=1)
    )
    return f"M0 0{''.join(steps)}H{WIDTH}"
