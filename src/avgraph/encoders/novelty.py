"""How unlike the training texts a text is, whoever wrote it."""

import numpy as np

from avgraph.encoders.counts import CountEncoder
from avgraph.encoders.vocabulary import Occurrences

MOST_WINDOWS = 8


def divergences(encoder: CountEncoder, text: Occurrences, window: int) -> np.ndarray:
    """Return, for each view, how rare the text's features are plus how much it overuses them."""
    rates = np.where(encoder.scale > 0, encoder.rates, 0)
    rarest = rates.min(initial=1, where=rates > 0) / 2
    count = min(-(-len(text) // window), MOST_WINDOWS)
    first_features = [span.start for span in encoder.vocabulary.spans.values()]
    sums = np.zeros((2, len(first_features)))
    for start in np.linspace(0, len(text) - window, count).astype(int):
        counts = np.bincount(text.cut(start, start + window).features)
        counts = counts[features := np.flatnonzero(counts > 0)]
        known = rates[features] > 0
        rarity = -np.log(np.where(known, rates[features], rarest))
        overuse = np.log(np.where(known, counts, 1) / window) + rarity
        views = np.searchsorted(first_features, features, side="right") - 1
        sums += [np.bincount(views, w, len(sums[0])) for w in (counts * (rarity + overuse), counts)]
    return sums[0] / sums[1].clip(1)
