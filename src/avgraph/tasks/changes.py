"""The chance of a new writer at each boundary of a text, and who wrote the passages between."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.evidence.likelihood import probability
from avgraph.evidence.quality import Side
from avgraph.evidence.sequence import Changes
from avgraph.tasks.paragraphs import Paragraphs
from avgraph.tasks.suspects import LONGEST_SIDE, SHORT_TURN, STRETCH, suspects

MOST_WRITERS = 20  # recent ones, with whom a passage is compared


class Found(NamedTuple):
    chances: np.ndarray  # of each boundary
    sure: list[int]
    reported: list[int]  # those, and any near them that are likelier than not


def default_prior(sizes: np.ndarray) -> float:
    """At this, a text is as likely as not to have one writer. So is each stretch of a book."""
    boundaries = (len(sizes) - 1) * min(STRETCH / sizes.sum(), 1)
    return float(1 - 0.5 ** (1 / max(boundaries, 1)))


def has_short_turns(sizes: np.ndarray, prior: float | None) -> bool:
    return prior is not None and bool(sizes.mean() < SHORT_TURN * prior)


def find_changes(fitted: Changes, text: Paragraphs, prior: float | None) -> Found:
    if prior and has_short_turns(text.sizes, prior):
        chances = probability(fitted.short_turns(text.measures, prior))
        # At a half, a lopsided prior would decide most boundaries alone.
        cuts = np.flatnonzero(chances > (0.5 + prior) / 2).tolist()
        return Found(chances, cuts, cuts)
    prior = prior or default_prior(text.sizes)
    chances = probability(fitted.long_turns(text.measures, prior))
    judged = {}
    for suspect in suspects(text, chances, prior):
        judged[suspect.peak] = chance = probability(fitted.suspect(suspect.measures))
        chances[suspect.boundaries] *= chance / chances[suspect.boundaries].sum()
    places = text.bounds[1:-1]
    sure = sorted(peak for peak, chance in judged.items() if chance > fitted.sure)
    likely = (peak for peak, chance in judged.items() if chance > 0.5)
    reported = [peak for peak in likely if (abs(places[sure] - places[peak]) < STRETCH / 2).any()]
    return Found(chances, sure, sorted(reported))


def passages(count: int, cuts: Sequence[int]) -> list[tuple[int, int]]:
    """Return the runs of paragraphs between some boundaries."""
    return list(pairwise([0, *(cut + 1 for cut in cuts), count]))


def find_writers(text: Paragraphs, runs: Sequence[tuple[int, int]]) -> list[int]:
    """Give each run to the earlier writer whom the verifier finds likeliest, or to a new one."""
    longest: dict[int, Side] = {}  # of each recent writer's runs
    found: list[int] = []
    reached = None
    for first, beyond in track(runs, "Matching passages"):
        start = text.bounds[first]
        own = text.side(start, min(text.bounds[beyond], start + LONGEST_SIDE))
        last = found[-1] if first == reached else None
        scores = {
            writer: text.compare(side, own)["verifier"]
            for writer, side in longest.items()
            if writer != last
        }
        is_new = max(scores.values(), default=0) <= 0
        writer = max(found, default=0) + 1 if is_new else max(scores, key=scores.__getitem__)
        longest[writer] = max(own, longest.pop(writer, own), key=lambda side: side.tokens)
        if len(longest) > MOST_WRITERS:
            del longest[next(iter(longest))]
        found.append(writer)
        reached = beyond
    return found
