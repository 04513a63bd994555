import numpy as np
import pytest

from avgraph.encoders.counts import CountEncoder
from avgraph.encoders.vocabulary import Occurrences, Vocabulary

RATES = np.array([0, 0.0005, 0.002, 0.01, 0.05, 0.2])
VOCABULARY = Vocabulary(frozenset(), {"words": ["", *"abcde"]})


def text(counts, tokens):
    features = np.repeat(range(len(counts)), counts)
    return Occurrences(features, np.linspace(0, len(features), tokens + 1).astype(int))


def chance_texts(tokens, count):
    drawn = np.random.default_rng(0).poisson(RATES * tokens, (count, len(RATES)))
    return [text(counts, tokens) for counts in drawn]


@pytest.fixture(scope="module")
def encoder():
    return CountEncoder.learn(VOCABULARY, chance_texts(2000, 1000), saturation=0.7)


@pytest.mark.parametrize("tokens", [30, 200, 1000])
def test_usual_counts_surprise_nobody_at_any_length(encoder, tokens):
    residuals = encoder.surprises(chance_texts(tokens, 4000)) * tokens**0.5
    assert residuals.mean(0) == pytest.approx(0, abs=0.025)


def test_a_word_counts_little_more_a_hundred_times_than_five_times(encoder):
    once, five, hundred = encoder.surprises([text([0, n], 400) for n in (1, 5, 100)])[:, 1]
    assert once < five < hundred < 1.05 * five
