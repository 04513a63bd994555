"""What a verifier says about itself: its corpus, and the verdicts that unseen authors got."""

from itertools import product, zip_longest
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from avgraph.base.sections import Section
from avgraph.evidence.likelihood import probability
from avgraph.evidence.measures import error_rates, pan_measures

BIN_EDGES = np.linspace(-2, 2, 41)  # of log10 LR
BAND_EDGES = (0, 150, 350, 700)  # tokens
LEAST_IN_BAND = 50  # cases of each class

Rate = Annotated[float, Field(ge=0, le=1)]
Number = Annotated[int, Field(ge=0, lt=2**40)]
Histogram = Annotated[list[Number], Field(min_length=40, max_length=40)]


class Rates(Section):
    pairs: Number
    false_same: Rate  # the share of strangers who were called the same author
    false_different: Rate  # and that of true authors who were called different
    inconclusive: Rate

    def in_words(self) -> str:
        return (
            f"it called {self.false_same:.1%} of strangers the same author and "
            f"{self.false_different:.1%} of true authors different, and {self.inconclusive:.0%} of "
            "all were inconclusive"
        )


class Band(Rates):
    """The cases of one size."""

    several: bool  # known texts
    least: Number  # tokens on the shorter side
    below: Number | None

    @property
    def size(self) -> str:
        known = "several known texts" if self.several else "one known text"
        span = f"{self.least} to {self.below}" if self.below else f"{self.least} or more"
        return f"{known}, and {span} words and marks on the shorter side"


class Outcomes(Rates):
    auc: Rate
    same_histogram: Histogram
    different_histogram: Histogram
    kinds: Number  # of text
    worst_false_same: Rate | None  # of any kind
    worst_false_different: Rate | None
    bands: tuple[Band, ...]

    @classmethod
    def of(
        cls,
        log10_lr: np.ndarray,
        same: np.ndarray,
        kinds: np.ndarray,
        several: np.ndarray,
        tokens: np.ndarray,
    ) -> Self:
        def histogram(values: np.ndarray) -> list[int]:
            return np.histogram(values.clip(-2, 2), BIN_EDGES)[0].tolist()

        bands = []
        for many, (least, below) in product((False, True), zip_longest(BAND_EDGES, BAND_EDGES[1:])):
            inside = (several == many) & (tokens >= least) & (tokens < (below or np.inf))
            if np.bincount(same[inside], minlength=2).min() >= LEAST_IN_BAND:
                rates = error_rates(log10_lr[inside], same[inside])
                bands.append(
                    Band(several=many, least=least, below=below, pairs=inside.sum(), **rates)
                )
        by_kind = [error_rates(log10_lr[kinds == k], same[kinds == k]) for k in np.unique(kinds)]
        return cls(
            pairs=len(same),
            **error_rates(log10_lr, same),
            auc=round(pan_measures(same, probability(log10_lr))["auc"], 6),
            same_histogram=histogram(log10_lr[same]),
            different_histogram=histogram(log10_lr[~same]),
            kinds=len(by_kind),
            worst_false_same=max(rates["false_same"] for rates in by_kind),
            worst_false_different=max(rates["false_different"] for rates in by_kind),
            bands=tuple(bands),
        )

    def band(self, several: bool, tokens: int) -> Band | None:
        """Return the cases most like one with so many tokens on its shorter side, but no longer."""
        fitting = [band for band in self.bands if band.several == several and band.least <= tokens]
        return max(fitting, key=lambda band: band.least, default=None)

    def in_full(self, condition: str, band: Band | None = None) -> str:
        """Describe the cases of one band, or else all."""
        kinds = f" of {self.kinds} kinds" if self.kinds > 1 else ""
        size = f", {band.size}" if band else ""
        rates = band or self
        summary = (
            f"On {rates.pairs:,} cases by unseen authors{kinds}, with {condition}{size}, "
            f"{rates.in_words()}."
        )
        if kinds and None not in (self.worst_false_same, self.worst_false_different):
            summary += (
                f" On the worst kinds, over all sizes, those errors were "
                f"{self.worst_false_same:.1%} and {self.worst_false_different:.1%}."
            )
        return summary


class TrackRecord(Section):
    """Measured by `decide`, on the ordinary ones of the trials that fitted the backend."""

    corpus: str
    authors: Number
    texts: Number
    types: tuple[str, ...]  # the commonest discourse types
    alone: Outcomes | None
    with_reference: Outcomes | None
    measured_by: str | None  # an earlier release, whose verdicts were not quite today's
