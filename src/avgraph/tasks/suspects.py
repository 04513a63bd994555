"""Where turns are long, the places at which the writer may change, each with its measures.

A change shows at several boundaries, and so does a new subject. So nearby boundaries pool their
chances as one *suspect*, which is then weighed by much more of the text around it.
"""

from bisect import bisect, insort
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.evidence.divisions import PIECE_TOKENS, Pieces, log_factors
from avgraph.evidence.quality import Measures
from avgraph.evidence.sequence import log_odds
from avgraph.tasks.paragraphs import Paragraphs

SHORT_TURN = 300  # tokens; under this, the verifier has too little to weigh
STRETCH = 10_000  # tokens: the longest text of the trials
# These bound the work.
LONGEST_SIDE, LEAST_CHANCE, MOST_RIVALS = 2000, 0.07, 8
OF_THE_SIDES = (
    "verifier shorter longer likeness concentration genre_gap personal word_length".split()
)
AT_THE_PEAK = ("style_usual", "style_far_contrast", "subject_usual", "subject_far_across", "noise")


class Suspect(NamedTuple):
    peak: int  # its likeliest boundary
    boundaries: np.ndarray
    measures: Measures


def suspects(text: Paragraphs, chances: np.ndarray, prior: float) -> list[Suspect]:
    groups = dict(_pooled(chances, text.bounds[1:-1]))
    peaks = np.array(sorted(p for p in groups if chances[groups[p]].sum() >= LEAST_CHANCE), int)
    pooled = np.array([chances[groups[peak]].sum() for peak in peaks])
    places = text.bounds[peaks + 1]
    sides = _sides(text, places, pooled)
    verified = np.array([measures["verifier"] for measures in sides])
    found = []
    for row, divisions in enumerate(_divisions(text, peaks, pooled)):
        peak = peaks[row]
        is_near = abs(text.bounds[1:-1] - places[row]) < STRETCH / 2
        neighbours = abs(places - places[row]) < STRETCH / 2
        elsewhere = max(chances[is_near].sum() - pooled[row], 0)
        measures = {
            **sides[row],
            **divisions,
            **{name: text.measures[name][peak] for name in AT_THE_PEAK},
            "verifier_nearby": verified[neighbours].mean(),
            "is_relative": text.model.backend.alone is None,
            "pooled": np.log10(pooled[row]),
            "peak": log_odds(chances[peak]),
            "elsewhere": np.log10(elsewhere + LEAST_CHANCE),
            "expected": np.log10(prior * is_near.sum()),
            "length": np.log10(text.sizes[1:][is_near].sum()),
        }
        found.append(Suspect(int(peak), groups[peak], {n: float(x) for n, x in measures.items()}))
    return found


def _pooled(chances: np.ndarray, places: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """The likeliest boundary takes its neighbours and others near it, then the next, and so on."""
    is_free = np.ones(len(chances), bool)
    for peak in np.argsort(-chances, kind="stable").tolist():
        if is_free[peak]:
            is_near = abs(places - places[peak]) < SHORT_TURN
            is_near[max(peak - 1, 0) : peak + 2] = True
            yield peak, np.flatnonzero(is_near & is_free)
            is_free &= ~is_near


def _sides(text: Paragraphs, places: np.ndarray, pooled: np.ndarray) -> list[Measures]:
    """A suspect's sides reach as far as any other that is stronger, or likelier than not."""
    walls = [0, *places[pooled > 0.5], len(text.tokens)]
    found = {}
    for row in track(np.argsort(-pooled, kind="stable"), "Verifying boundaries"):
        middle = places[row]
        if pooled[row] <= 0.5:
            insort(walls, middle)
        start, _, end = walls[bisect(walls, middle) - 2 :][:3]
        before = text.side(max(start, middle - LONGEST_SIDE), middle)
        after = text.side(middle, min(end, middle + LONGEST_SIDE))
        compared = text.compare(before, after)
        found[row] = {name: compared[name] for name in OF_THE_SIDES}
        found[row]["reach"] = np.log10(min(end - start, STRETCH) / min(len(text.tokens), STRETCH))
    return [found[row] for row in range(len(places))]


def _divisions(text: Paragraphs, peaks: np.ndarray, pooled: np.ndarray) -> Iterator[Measures]:
    """Weigh each suspect together with the nearest others."""
    places = text.bounds[peaks + 1]
    edges = np.array([0, *places, len(text.tokens)])
    spans = np.array([span for passage in pairwise(edges) for span in _pieces(*passage)])
    for row in track(range(len(places)), "Weighing boundaries"):
        distances = abs(places - places[row])
        nearest = np.argsort(distances, kind="stable")[: MOST_RIVALS + 1]
        rows = np.sort(nearest[distances[nearest] < STRETCH / 2])
        is_within = (spans[:, 0] >= edges[rows[0]]) & (spans[:, 1] <= edges[rows[-1] + 2])
        own = spans[is_within & (abs(spans.mean(1) - places[row]) < STRETCH / 2)]
        vectors = np.stack([text.vector(*span) for span in own.tolist()])
        pieces = Pieces(own, vectors @ vectors.T / np.exp(text.measures["noise"][peaks[row]]))
        factors = log_factors(pieces, places[rows], pooled[rows].clip(max=0.95), row - rows[0])
        yield dict(zip(("division", "any_division"), np.arcsinh(factors), strict=True))


def _pieces(start: int, end: int) -> Iterator[tuple[int, int]]:
    count = max(round((end - start) / PIECE_TOKENS), 1)
    return pairwise(np.linspace(start, end, count + 1).astype(int))
