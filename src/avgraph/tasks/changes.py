"""The chance of a new writer at each boundary of a text, and who wrote the passages between.

Where turns are long, a change shows at several boundaries, and so does a new subject. So nearby
boundaries pool their chances as one *suspect*, and the verifier weighs its two sides.
"""

from bisect import bisect, insort
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.evidence.likelihood import probability
from avgraph.evidence.quality import Measures, Side
from avgraph.evidence.sequence import Changes, log_odds
from avgraph.tasks.paragraphs import Paragraphs

SHORT_TURN = 300  # tokens; under this, the verifier has too little to weigh
SURE = 0.75  # the chance of a change that it takes to divide a text which may have one writer
STRETCH = 10_000  # tokens: the longest text of the trials
# These bound the verifier's work.
LONGEST_SIDE, LEAST_CHANCE, MOST_WRITERS = 2000, 0.1, 20
OF_THE_SIDES = (
    "verifier shorter longer likeness concentration genre_gap personal word_length".split()
)
AT_THE_PEAK = ("style_usual", "style_far_contrast", "subject_usual", "subject_far_across")


class Found(NamedTuple):
    chances: np.ndarray  # of each boundary
    sure: list[int]
    reported: list[int]  # those, and any near them that are likelier than not


class Suspect(NamedTuple):
    peak: int  # its likeliest boundary
    boundaries: np.ndarray
    measures: Measures


def default_prior(sizes: np.ndarray) -> float:
    """At this, a text is as likely as not to have one writer. So is each stretch of a book."""
    boundaries = (len(sizes) - 1) * min(STRETCH / sizes.sum(), 1)
    return float(1 - 0.5 ** (1 / max(boundaries, 1)))


def has_short_turns(sizes: np.ndarray, prior: float | None) -> bool:
    return prior is not None and bool(sizes.mean() < SHORT_TURN * prior)


def find_changes(fitted: Changes, text: Paragraphs, prior: float | None) -> Found:
    if prior and has_short_turns(text.sizes, prior):
        chances = probability(fitted.short_turns(text.measures, prior))
        cuts = np.flatnonzero(chances > 0.5).tolist()
        return Found(chances, cuts, cuts)
    prior = prior or default_prior(text.sizes)
    chances = probability(fitted.long_turns(text.measures, prior))
    judged = {}
    for suspect in suspects(text, chances.copy(), prior):
        judged[suspect.peak] = chance = probability(fitted.suspect(suspect.measures))
        chances[suspect.boundaries] *= chance / chances[suspect.boundaries].sum()
    places = text.bounds[1:-1]
    sure = sorted(peak for peak, chance in judged.items() if chance > SURE)
    likely = (peak for peak, chance in judged.items() if chance > 0.5)
    reported = [peak for peak in likely if (abs(places[sure] - places[peak]) < STRETCH / 2).any()]
    return Found(chances, sure, sorted(reported))


def suspects(text: Paragraphs, chances: np.ndarray, prior: float) -> Iterator[Suspect]:
    """A suspect's sides reach as far as any other that is stronger, or likelier than not."""
    places = text.bounds[1:-1]
    groups = dict(_pooled(chances, places))
    pooled = {peak: chances[group].sum() for peak, group in groups.items()}
    walls = sorted([0, len(text.tokens), *(places[p] for p in groups if pooled[p] > 0.5)])
    for peak in track(sorted(groups, key=lambda peak: -pooled[peak]), "Weighing boundaries"):
        if pooled[peak] < LEAST_CHANCE:
            break
        middle = places[peak]
        if pooled[peak] <= 0.5:
            insort(walls, middle)
        start, _, end = walls[bisect(walls, middle) - 2 :][:3]
        before = text.side(max(start, middle - LONGEST_SIDE), middle)
        after = text.side(middle, min(end, middle + LONGEST_SIDE))
        compared = text.compare(before, after)
        is_near = abs(places - middle) < STRETCH / 2
        elsewhere = max(chances[is_near].sum() - pooled[peak], 0)
        measures = {
            **{name: compared[name] for name in OF_THE_SIDES},
            "pooled": np.log10(pooled[peak]),
            "peak": log_odds(chances[peak]),
            "elsewhere": np.log10(elsewhere + LEAST_CHANCE),
            "expected": np.log10(prior * is_near.sum()),
            "length": np.log10(text.sizes[1:][is_near].sum()),
            "reach": np.log10(min(end - start, STRETCH) / min(len(text.tokens), STRETCH)),
        }
        measures |= {name: text.measures[name][peak] for name in AT_THE_PEAK}
        yield Suspect(peak, groups[peak], {name: float(x) for name, x in measures.items()})


def _pooled(chances: np.ndarray, places: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """The likeliest boundary takes its neighbours and others near it, then the next, and so on."""
    is_free = np.ones(len(chances), bool)
    for peak in np.argsort(-chances, kind="stable").tolist():
        if is_free[peak]:
            is_near = abs(places - places[peak]) < SHORT_TURN
            is_near[max(peak - 1, 0) : peak + 2] = True
            yield peak, np.flatnonzero(is_near & is_free)
            is_free &= ~is_near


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
