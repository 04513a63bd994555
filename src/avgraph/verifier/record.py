"""What a trained verifier says about itself: its corpus, and how it did on unseen authors."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field

from avgraph.likelihood import probability
from avgraph.settings import Section
from avgraph.verifier.calibration import TELLING

BIN_EDGES = np.linspace(-2, 2, 41)  # of log10 LR

Rate = Annotated[float, Field(ge=0, le=1)]
Number = Annotated[int, Field(ge=0, lt=2**40)]
Histogram = Annotated[list[Number], Field(min_length=40, max_length=40)]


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

    @classmethod
    def measure(
        cls, log10_lr: np.ndarray, same: np.ndarray, corpus: str, authors: int, texts: int
    ) -> Self:
        from avgraph.measures import pan_measures  # scoring does without its slow import

        def histogram(values: np.ndarray) -> list[int]:
            return np.histogram(values.clip(-2, 2), BIN_EDGES)[0].tolist()

        return cls(
            corpus=corpus,
            authors=authors,
            texts=texts,
            pairs=len(same),
            auc=round(pan_measures(same, probability(log10_lr))["auc"], 6),
            false_same=np.mean(log10_lr[~same] >= TELLING),
            false_different=np.mean(log10_lr[same] <= -TELLING),
            inconclusive=np.mean(np.abs(log10_lr) < TELLING),
            same_histogram=histogram(log10_lr[same]),
            different_histogram=histogram(log10_lr[~same]),
        )

    def summary(self) -> str:
        return (
            f"The model was trained on {self.corpus} ({self.texts:,} texts by {self.authors:,} "
            f"authors). On {self.pairs:,} pairs by held-out authors of that corpus, it called "
            f"{self.false_same:.1%} of different-author pairs the same and "
            f"{self.false_different:.1%} of same-author pairs different, and "
            f"{self.inconclusive:.0%} of all pairs were inconclusive (AUC {self.auc:.2f})."
        )
