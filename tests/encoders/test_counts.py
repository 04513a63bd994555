from collections import Counter

import numpy as np
import pytest
from samples import write
from scipy.stats import poisson

from avgraph.encoders.counts import expected_root
from avgraph.encoders.views import VIEWS, features_of
from avgraph.models.builtin import builtin_model


@pytest.mark.parametrize("mean", [0.01, 0.3, 1, 2, 5, 50])
def test_the_expected_root_is_poissons(mean):
    assert expected_root(np.array(mean)) == pytest.approx(poisson(mean).expect(np.sqrt), rel=0.01)


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("graph", "i/PRP|VBD|NNP|./$PUNCT|i/PRP VBD|VBD NNP|NNP ./$PUNCT"),
        ("phrases", "i|VBD|NNP|.|i VBD|VBD NNP|NNP .|i VBD NNP|VBD NNP ."),
        ("words", "i|met|."),
        ("characters", " I|I | I | m|me|et|t | me|met|et | met|met | .|. | . "),
        ("punctuation", ".|. gap 4|. after NNP|sentence 4"),
        ("openings", ". I|. I VBD|. PRP in capital|NNP in capital"),
    ],
)
def test_each_view_worked_on_paper(view, expected):
    (tokens,) = builtin_model().language.annotate(["I met Zorba."])
    assert list(features_of(VIEWS[view], tokens, {"i"})) == expected.split("|")


def test_each_feature_is_counted_once_and_belongs_to_its_token():
    vocabulary = builtin_model().encoder.counts.vocabulary
    (tokens,) = builtin_model().language.annotate([write(1) + " Zorba's xqzjw, too."])
    found = vocabulary.find(tokens)
    for view, span in vocabulary.spans.items():
        names, counts = vocabulary.features[view], vocabulary.count([found])[0, span]
        known = set(names)
        listed = features_of(VIEWS[view], tokens, vocabulary.frequent)
        expected = Counter(name if name in known else "" for name in listed)
        assert {names[n]: counts[n] for n in np.flatnonzero(counts)} == expected
    span, too = vocabulary.spans["characters"], found.cut(len(tokens) - 2, len(tokens) - 1)
    own = [
        vocabulary.features["characters"][n - span.start]
        for n in too.features.tolist()
        if span.start <= n < span.stop
    ]
    assert own == [" t", "to", "oo", "o ", " to", "too", "oo ", " too", "too "]
