"""A text's writers as a Markov chain: all that is fitted about it, and how it is read."""

from typing import NamedTuple

import numpy as np

from avgraph.base.sections import Positive, Section, Share, Weight
from avgraph.evidence.calibration import Regression, Values


class Expert(Section):
    """The log10 odds of a change at one boundary, from the paragraphs around it and the prior."""

    regression: Regression
    priors: tuple[Weight, Weight]  # the least and greatest log10 odds that its trials had

    def __call__(self, measures: Values, prior: float) -> np.ndarray:
        """Past the priors that were tried, Bayes's rule alone moves the odds."""
        odds = float(log_odds(prior))
        tried = np.full(len(measures["shorter"]), np.clip(odds, *self.priors))
        return self.regression({**measures, "prior": tried}) + odds - tried


class Changes(Section):
    short_turns: Expert  # as in a forum's thread
    long_turns: Expert  # as in a book
    # The log10 odds of a change at or near a boundary, once the text around it is weighed
    suspect: Regression
    sure: Share  # the chance of a change that it takes to divide a text which may have one writer


class Naming(Section):
    sharpness: Positive  # turns a paragraph's scores for the candidates into log likelihoods
    outsider: Regression  # the log10 odds that no candidate wrote a paragraph
    leader: Regression  # and that its likeliest candidate did, if any did


class SequenceModel(Section):
    changes: Changes
    naming: Naming


class Posterior(NamedTuple):
    states: np.ndarray  # [paragraphs, states]
    changes: np.ndarray  # [boundaries]


def log_odds(chance: np.ndarray | float) -> np.ndarray:
    """In base 10, and never infinite."""
    chance = np.clip(chance, 1e-6, 1 - 1e-6)
    return np.log10(chance / (1 - chance))


def forward_backward(log_likelihoods: np.ndarray, chances: np.ndarray) -> Posterior:
    """At each boundary the state changes with its own chance, to any other alike (Rabiner, 1989).

    `log_likelihoods` is [paragraphs, states], with two states or more.
    """
    likelihoods = np.exp(log_likelihoods - log_likelihoods.max(1, keepdims=True)) + 1e-30
    move = chances.clip(1e-9, 1 - 1e-9) / (likelihoods.shape[1] - 1)
    stay = 1 - chances.clip(1e-9, 1 - 1e-9)

    def passed(messages: np.ndarray, order: slice) -> np.ndarray:
        """Return what each paragraph and all those before it, in that order, say of its state."""
        messages = messages[order] / messages[order].sum(1, keepdims=True)
        for row, (kept, moved) in enumerate(zip(stay[order], move[order], strict=True)):
            messages[row + 1] *= kept * messages[row] + moved * (1 - messages[row])
            messages[row + 1] /= messages[row + 1].sum()
        return messages[order]

    forward = passed(likelihoods, slice(None))
    backward = passed(likelihoods, slice(None, None, -1))
    states = forward * backward / likelihoods
    agreement = (forward[:-1] * backward[1:]).sum(1)
    changed = move * (1 - agreement).clip(0)
    return Posterior(states / states.sum(1, keepdims=True), changed / (changed + stay * agreement))
