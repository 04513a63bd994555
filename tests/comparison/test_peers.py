import math

import numpy as np
import pytest
from samples import write
from sklearn.metrics import roc_auc_score

from avgraph.comparison.peers import PEERS, PartialMatching, Signed
from avgraph.delta import fit_delta


def test_partial_matching_worked_on_paper():
    # In "abac": a is 2 of 4, b follows a once in 2, and c never follows "ab" or "b", but is 1 of 4.
    assert PartialMatching("abac").cross_entropy("abcz") == (1 + 1 + 2 + 8) / 4


def test_cosine_delta_worked_on_paper():
    # x has the frequencies 3/4 and 1/4, so its mean is 1/2 and its deviation 1/4. So has y.
    vectors = fit_delta(["x x x y", "x y y y"])(["x x x z"])
    assert vectors[0] == pytest.approx(np.array([1, -2]) / math.sqrt(5))


@pytest.mark.parametrize("name", PEERS)
def test_each_peer_tells_made_up_authors_apart(name):
    def signed(author, number):
        return Signed(write(author, number, sentences=20), str(author))

    score = PEERS[name]([signed(a, n) for a in range(12) for n in range(2)], 0)
    authors = range(20, 24 if name == "lambdag" else 40)
    pairs = [(signed(a, 0), signed(a + other, 1)) for a in authors for other in (0, 1)]
    scores = score(pairs)[:, 0] * (-1 if name == "compression" else 1)
    assert roc_auc_score(np.arange(len(pairs)) % 2 == 0, scores) > 0.8
