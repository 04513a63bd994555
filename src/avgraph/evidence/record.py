"""What a trained verifier says about itself: its corpus, and how it did on unseen authors."""

from itertools import pairwise, product
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from avgraph.base.sections import Section
from avgraph.evidence.caution import TELLING
from avgraph.evidence.likelihood import probability
from avgraph.evidence.measures import error_rates, pan_measures

BIN_EDGES = np.linspace(-2, 2, 41)  # of log10 LR
BAND_EDGES, LEAST_IN_BAND = (0, 150, 350, 700), 50  # tokens; cases of each class

Rate = Annotated[float, Field(ge=0, le=1)]
Number = Annotated[int, Field(ge=0, lt=2**40)]
Histogram = Annotated[list[Number], Field(min_length=40, max_length=40)]


class Band(Section):
    """The verdicts on held-out cases of one size."""

    several: bool  # known texts
    least: Number  # tokens on the shorter side
    below: Number | None
    pairs: Number
    false_same: Rate
    false_different: Rate
    inconclusive: Rate


def bands(
    log10_lr: np.ndarray, same: np.ndarray, several: np.ndarray, tokens: np.ndarray
) -> list[Band]:
    found = []
    for many, (least, below) in product((False, True), pairwise((*BAND_EDGES, None))):
        inside = (several == many) & (tokens >= least) & (tokens < (below or np.inf))
        if np.bincount(same[inside], minlength=2).min() >= LEAST_IN_BAND:
            size = {"several": many, "least": least, "below": below, "pairs": inside.sum()}
            found.append(Band(**size, **error_rates(log10_lr[inside], same[inside])))
    return found


class TrackRecord(Section):
    """Measured on held-out authors of the training corpus, on the pairs that calibrated it."""

    corpus: str
    authors: Number
    texts: Number
    pairs: Number
    auc: Rate
    false_same: Rate  # different-author pairs with the verdict "same author"
    false_different: Rate  # same-author pairs with the verdict "different authors"
    inconclusive: Rate
    same_histogram: Histogram
    different_histogram: Histogram
    kinds: Number = 1  # of text; where there are several, each was held out whole
    worst_false_same: Rate | None = None  # of any kind
    worst_false_different: Rate | None = None
    types: tuple[str, ...] = ()  # the commonest discourse types
    bands: tuple[Band, ...] = ()

    @classmethod
    def measure(
        cls,
        log10_lr: np.ndarray,
        same: np.ndarray,
        kinds: np.ndarray,
        corpus: str,
        authors: int,
        texts: int,
        **more: Any,
    ) -> Self:
        def histogram(values: np.ndarray) -> list[int]:
            return np.histogram(values.clip(-2, 2), BIN_EDGES)[0].tolist()

        def worst(wrong: np.ndarray, among: np.ndarray) -> float:
            return max(np.mean(wrong[among & (kinds == kind)]) for kind in set(kinds[among]))

        return cls(
            kinds=len(set(kinds)),
            worst_false_same=worst(log10_lr >= TELLING, ~same),
            worst_false_different=worst(log10_lr <= -TELLING, same),
            corpus=corpus,
            authors=authors,
            texts=texts,
            pairs=len(same),
            auc=round(pan_measures(same, probability(log10_lr))["auc"], 6),
            **error_rates(log10_lr, same),
            same_histogram=histogram(log10_lr[same]),
            different_histogram=histogram(log10_lr[~same]),
            **more,
        )

    def band(self, several: bool, tokens: int) -> Band | None:
        """Return the cases most like one with so many tokens on its shorter side, but no longer."""
        fitting = [band for band in self.bands if band.several == several and band.least <= tokens]
        return max(fitting, key=lambda band: band.least, default=None)

    def summary(self, name: str = "The model") -> str:
        whose = f"of {self.kinds} kinds, each held out" if self.kinds > 1 else "by held-out authors"
        summary = (
            f"{name} was trained on {self.corpus} ({self.texts:,} texts by {self.authors:,} "
            f"authors). On {self.pairs:,} pairs {whose}, with no reference texts, it called "
            f"{self.false_same:.1%} of different-author pairs the same and "
            f"{self.false_different:.1%} of same-author pairs different, and "
            f"{self.inconclusive:.0%} of all pairs were inconclusive (AUC {self.auc:.2f})."
        )
        if self.kinds > 1 and None not in (self.worst_false_same, self.worst_false_different):
            summary += (
                f" On the worst kinds, those errors were {self.worst_false_same:.1%} and "
                f"{self.worst_false_different:.1%}."
            )
        return summary
