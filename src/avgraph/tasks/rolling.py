"""Rolling attribution: which candidate wrote each paragraph, if any did.

The candidates are the states of a Markov chain, which moves where the text itself suggests a
change. That finds each passage's likeliest candidate, whom the verifier then has to bear out.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.evidence.boundaries import Columns, weights_of
from avgraph.evidence.likelihood import probability
from avgraph.evidence.sequence import Naming, Posterior, forward_backward, log_odds
from avgraph.lang.tokens import Tokens
from avgraph.tasks.changes import LONGEST_SIDE, STRETCH, passages
from avgraph.tasks.paragraphs import Paragraphs, Rating


class Known(NamedTuple):
    """The candidates, as rolling attribution sees them."""

    names: Sequence[str]
    rate: Rating
    verify: Callable[[Tokens, int], float]  # the log10 LR of a passage and a candidate


class Rolled(NamedTuple):
    chances: np.ndarray  # [paragraphs, candidates + 1]: the last is nobody's
    choices: np.ndarray  # [paragraphs], a column of those
    changes: np.ndarray  # [boundaries]


def standard_scores(text: Paragraphs) -> np.ndarray:
    """Return [paragraphs, candidates], in units of the noise from one paragraph to the next."""
    noise = np.sqrt(np.square(np.diff(text.ratings, axis=0)).mean() / 2) + 1e-9
    return text.ratings / noise


def chain(text: Paragraphs, changes: np.ndarray, sharpness: float) -> Posterior:
    evidence = standard_scores(text) * weights_of(text.sizes)[:, None]
    return forward_backward(sharpness * evidence, changes)


def runs_of(posterior: Posterior, cuts: Sequence[int]) -> list[tuple[int, int]]:
    """A candidate's passage is also cut where the writer changes, as to an outsider."""
    moves = np.flatnonzero(np.diff(posterior.states.argmax(1)))
    apart = [cut for cut in cuts if abs(moves - cut).min(initial=2) > 1]
    return passages(len(posterior.states), sorted([*moves.tolist(), *apart]))


def leader_measures(
    text: Paragraphs, posterior: Posterior, runs: Sequence[tuple[int, int]], known: Known
) -> Columns:
    """Measure each paragraph's likeliest candidate: in it, in its run, and in all of theirs."""
    leaders = posterior.states.argmax(1)
    scores, weights = standard_scores(text), weights_of(text.sizes)
    rows = []
    for first, beyond in track(runs, "Verifying passages"):
        own, leader = weights[first:beyond], leaders[first]
        means = own @ scores[first:beyond] / (own @ own)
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
    """`changes` and `cuts` are what the text shows without its candidates."""
    posterior = chain(text, changes, fitted.sharpness)
    runs = runs_of(posterior, cuts)
    measures = leader_measures(text, posterior, runs, known)
    nobody = probability(fitted.outsider(measures))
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
