"""Rolling attribution: which candidate wrote each paragraph, if any did.

The candidates are the states of a Markov chain, which moves where the text itself suggests a
change. That finds the passages. Each is then scored whole, and the chain is read again. The
verifier has to bear out each passage's likeliest candidate.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.evidence.boundaries import Columns, weights_of
from avgraph.evidence.likelihood import probability
from avgraph.evidence.sequence import Naming, Posterior, forward_backward, log_odds
from avgraph.lang.tokens import Tokens
from avgraph.tasks.changes import passages
from avgraph.tasks.paragraphs import Paragraphs, Rating
from avgraph.tasks.suspects import LONGEST_SIDE, STRETCH

# Outsiders wrote an eighth of the trials. If a text by two is as likely as not to have one, they
# write a quarter.
OUTSIDER_SHIFT = log_odds(1 / 4) - log_odds(1 / 8)


class Known(NamedTuple):
    """The candidates, as rolling attribution sees them."""

    names: Sequence[str]
    rate: Rating
    rank: Callable[[Tokens], np.ndarray]  # a longer passage's score for each candidate
    verify: Callable[[Tokens, int], float]  # the log10 LR of a passage and a candidate


class Rolled(NamedTuple):
    chances: np.ndarray  # [paragraphs, candidates + 1]: the last is nobody's
    choices: np.ndarray  # [paragraphs], a column of those
    changes: np.ndarray  # [boundaries]


class Leaders(NamedTuple):
    posterior: Posterior
    runs: list[tuple[int, int]]
    measures: Columns  # of each paragraph's likeliest candidate


def standard_scores(text: Paragraphs) -> np.ndarray:
    """Return [paragraphs, candidates], in units of the noise from one paragraph to the next."""
    noise = np.sqrt(np.square(np.diff(text.ratings, axis=0)).mean() / 2) + 1e-9
    return text.ratings / noise


def chain(text: Paragraphs, scores: np.ndarray, changes: np.ndarray, sharpness: float) -> Posterior:
    return forward_backward(sharpness * scores * weights_of(text.sizes)[:, None], changes)


def runs_of(posterior: Posterior, cuts: Sequence[int]) -> list[tuple[int, int]]:
    """A candidate's passage is also cut where the writer changes, as to an outsider."""
    moves = np.flatnonzero(np.diff(posterior.states.argmax(1)))
    apart = [cut for cut in cuts if abs(moves - cut).min(initial=2) > 1]
    return passages(len(posterior.states), sorted([*moves.tolist(), *apart]))


def find_leaders(
    sharpness: float, text: Paragraphs, changes: np.ndarray, cuts: Sequence[int], known: Known
) -> Leaders:
    """`changes` and `cuts` are what the text shows without its candidates."""
    scores = standard_scores(text)
    runs = runs_of(chain(text, scores, changes, sharpness), cuts)
    scores = _rescored(text, scores, runs, known)
    posterior = chain(text, scores, changes, sharpness)
    runs = runs_of(posterior, cuts)
    return Leaders(posterior, runs, _measures(text, scores, posterior, runs, known))


def _means(text: Paragraphs, scores: np.ndarray, runs: Sequence[tuple[int, int]]) -> np.ndarray:
    """Return [runs, candidates]."""
    weights, firsts = weights_of(text.sizes)[:, None], [first for first, _ in runs]
    return np.add.reduceat(weights * scores, firsts) / np.add.reduceat(weights**2, firsts)


def _rescored(
    text: Paragraphs, scores: np.ndarray, runs: Sequence[tuple[int, int]], known: Known
) -> np.ndarray:
    """Shift each run's scores to those of its whole text, which is of the known texts' length."""
    means = _means(text, scores, runs)
    wholes = np.array([known.rank(text.part(*run)) for run in track(runs, "Scoring passages")])
    gaps = wholes * np.linalg.norm(means) / (np.linalg.norm(wholes) + 1e-9) - means
    return scores + gaps.repeat(np.diff(runs).ravel(), axis=0) * weights_of(text.sizes)[:, None]


def _measures(
    text: Paragraphs,
    scores: np.ndarray,
    posterior: Posterior,
    runs: Sequence[tuple[int, int]],
    known: Known,
) -> Columns:
    """Measure each paragraph's likeliest candidate: in it, in its run, and in all of theirs."""
    leaders = posterior.states.argmax(1)
    rows = []
    each = zip(track(runs, "Verifying passages"), _means(text, scores, runs), strict=True)
    for (first, beyond), means in each:
        leader = leaders[first]
        start, end = text.bounds[[first, beyond]]
        spare = max(end - start - LONGEST_SIDE, 0) // 2
        verified = known.verify(text.tokens.part(start + spare, end - spare), leader)
        rows.append((end - start, means[leader], np.delete(means, leader).max(), verified))
    tokens, fit, rival, verifier = np.repeat(rows, np.diff(runs).ravel(), axis=0).T
    columns = {"fit": np.arcsinh(fit), "rival": np.arcsinh(rival), "verifier": verifier}
    share = np.bincount(leaders, text.sizes)[leaders]
    for name, values in list(columns.items()):
        columns[f"{name}_throughout"] = np.bincount(leaders, text.sizes * values)[leaders] / share
    return columns | {
        "shorter": tokens.clip(max=LONGEST_SIDE),
        "longer": share.clip(max=STRETCH),
        "share": np.log(share / len(text.tokens)),
        "candidates": np.full(len(text), 1 / posterior.states.shape[1]),
        "posterior": np.arcsinh(log_odds(posterior.states.max(1))),
    }


def roll(
    fitted: Naming, text: Paragraphs, changes: np.ndarray, cuts: Sequence[int], known: Known
) -> Rolled:
    posterior, runs, measures = find_leaders(fitted.sharpness, text, changes, cuts, known)
    nobody = probability(fitted.outsider(measures) + OUTSIDER_SHIFT)
    right = probability(fitted.leader(measures))[:, None]
    leaders = posterior.states.argmax(1)
    leads = leaders[:, None] == np.arange(posterior.states.shape[1])
    others = np.where(leads, 0, posterior.states + 1e-12)
    shares = np.where(leads, right, (1 - right) * others / others.sum(1, keepdims=True))
    chances = np.column_stack([shares * (1 - nobody[:, None]), nobody])
    # A run goes whole to its leader, or to nobody.
    lead = (chances[np.arange(len(text)), leaders] - nobody) * text.sizes
    is_named = np.repeat([lead[slice(*run)].sum() > 0 for run in runs], np.diff(runs).ravel())
    # The chain knows nothing of a change to an outsider or from one.
    unknown = np.maximum(nobody[:-1], nobody[1:])
    merged = unknown * changes + (1 - unknown) * posterior.changes
    return Rolled(chances, np.where(is_named, leaders, shares.shape[1]), merged)
