from random import Random

import numpy as np
import pytest
import torch
from samples import write

from avgraph.corpus.records import Document
from avgraph.training.batches import Batches
from avgraph.training.counts import weight_gradient
from avgraph.training.encoder import Groundwork
from avgraph.training.habits import draw_habit
from avgraph.training.retyped import among
from avgraph.training.settings import VerifierSettings

DOCUMENTS = [Document(write(n % 30, n), author=str(n % 30)) for n in range(240)]
ROWS = np.arange(len(DOCUMENTS))


@pytest.fixture(scope="module")
def ground():
    settings = VerifierSettings(network_steps=0, author_weighting=0, damped_directions=24)
    return Groundwork(DOCUMENTS, settings, 0, "de")  # learnt classes need no tagger


def test_the_weights_gradient_is_autograds():
    torch.manual_seed(0)
    x = torch.randn(5, 7)
    pull = torch.randn(5, 5)
    log_weights = torch.randn(7, requires_grad=True)
    weighted = x * log_weights.exp()
    products = weighted @ weighted.T
    products.retain_grad()
    (pull * products.sin()).sum().backward()
    found = weight_gradient(weighted.detach().numpy(), products)
    assert found.numpy() == pytest.approx(log_weights.grad.numpy(), rel=1e-3, abs=1e-4)


def test_a_group_is_of_one_author_and_no_text_is_dealt_twice():
    groups = Batches(DOCUMENTS, ROWS, 0).groups(1000)
    dealt = [row for group in groups for row in group]
    assert sorted(dealt) == ROWS.tolist()
    assert all(len({DOCUMENTS[row].author for row in group}) == 1 for group in groups)


def test_held_out_texts_lend_no_habits(ground):
    kept = {text.row for group in among(ground.retyped, ROWS[:100]) for text in group}
    assert kept == {text.row for group in ground.retyped for text in group if text.row < 100}
    assert kept


def test_retyped_texts_make_strangers_with_one_habit_less_alike(ground, monkeypatch):
    def likeness(encoder):
        products = []
        for seed in range(100, 130):
            habit = draw_habit(Random(seed))
            texts = [habit(write(author, seed)) for author in (40 + seed, 41 + seed)]
            first, second = encoder.encode(list(ground.language.annotate(texts)))
            products.append(first @ second)
        return np.mean(products)

    with_habits = likeness(ground.fit_encoder(ROWS))
    monkeypatch.setattr(ground, "retyped", [])
    assert with_habits < 0.9 * likeness(ground.fit_encoder(ROWS))
