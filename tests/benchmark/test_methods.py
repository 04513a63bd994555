import math

import numpy as np
import pytest
from samples import write
from sklearn.metrics import roc_auc_score

from avgraph.benchmark.method import build_method
from avgraph.benchmark.methods.compression import PartialMatching
from avgraph.benchmark.registry import METHODS, MethodSettings
from avgraph.corpus.records import Case, Document
from avgraph.encoders.delta import fit_delta
from avgraph.planning.settings import Settings


def test_partial_matching_worked_on_paper():
    # In "abac": a is 2 of 4, b follows a once in 2, and c never follows "ab" or "b", but is 1 of 4.
    assert PartialMatching("abac").cross_entropy("abcz") == (1 + 1 + 2 + 8) / 4


def test_cosine_delta_worked_on_paper():
    # x has the frequencies 3/4 and 1/4, so its mean is 1/2 and its deviation 1/4. So has y.
    vectors = fit_delta(["x x x y", "x y y y"])(["x x x z"])
    assert vectors[0] == pytest.approx(np.array([1, -2]) / math.sqrt(5))


@pytest.mark.parametrize(
    "name", ["character_cosine", "compression", "cosine_delta", "impostors", "lambdag"]
)
def test_each_peer_tells_made_up_authors_apart(name):
    trial = Settings().trial(MethodSettings(method=name))
    method = build_method(trial["target"], trial["arguments"])
    method.fit([Document(write(a, n, 20), author=str(a)) for a in range(12) for n in range(2)])
    authors = range(20, 24 if name == "lambdag" else 40)
    cases = [Case((write(a, 0, 20),), write(a + other, 1, 20)) for a in authors for other in (0, 1)]
    scores = method.score(cases)
    scores = -scores[:, 0] if name == "compression" else scores
    assert roc_auc_score(np.arange(len(cases)) % 2 == 0, scores) > 0.8


@pytest.mark.parametrize("name", METHODS)
def test_each_registered_class_takes_the_settings_that_it_names(name):
    trial = Settings().trial(MethodSettings(method=name))
    method = build_method(trial["target"], trial["arguments"])
    assert callable(method.fit)
    assert callable(method.score)


def test_a_pretrained_encoder_is_a_method_by_its_name(tiny_encoder):
    trial = Settings().trial(MethodSettings(method=str(tiny_encoder)))
    assert trial["gpu"]
    method = build_method(trial["target"], trial["arguments"])
    texts = [write(author, 0, 3) for author in range(6)]
    method.fit([Document(text) for text in texts[2:]])
    same, other = method.score([Case((texts[0],), texts[0]), Case((texts[0],), texts[1])])
    assert same == pytest.approx(1, abs=1e-5)
    assert other < 0.999
