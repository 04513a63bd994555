"""The Markov chain and the measures of boundaries, against sums that are taken the slow way."""

import json
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.stats import multivariate_t

from avgraph.evidence.boundaries import Likeness, boundary_measures
from avgraph.evidence.divisions import Pieces, log_factors
from avgraph.evidence.sequence import forward_backward
from avgraph.models.sequence import FILE


@pytest.mark.parametrize("seed", range(3))
def test_the_chain_agrees_with_a_sum_over_every_path(seed):
    generator = np.random.default_rng(seed)
    logs, chances = generator.normal(0, 2, (5, 3)), generator.random(4)
    states, changes = np.zeros((5, 3)), np.zeros(4)
    for path in product(range(3), repeat=5):
        moves = np.array([a != b for a, b in pairwise(path)])
        weight = (
            np.exp(logs[range(5), path].sum()) * np.where(moves, chances / 2, 1 - chances).prod()
        )
        states[range(5), path] += weight
        changes += weight * moves
    found = forward_backward(logs, chances)
    assert found.states == pytest.approx(states / states[0].sum())
    assert found.changes == pytest.approx(changes / states[0].sum())


def test_the_chain_holds_where_the_evidence_is_overwhelming():
    logs = np.repeat([[0, -5000.0], [-5000, 0]], 2000, axis=0)
    found = forward_backward(logs, np.zeros(3999))
    assert np.flatnonzero(found.changes > 0.5).tolist() == [1999]
    assert found.states[[0, -1]] == pytest.approx(np.eye(2))


def test_a_likeness_is_the_slope_of_products_on_lengths():
    weights = np.random.default_rng(0).uniform(0.5, 2, 9)
    products = 0.07 * np.outer(weights, weights)
    np.fill_diagonal(products, 1)
    first, second = (np.array([0, 2]), np.array([4, 7])), (np.array([4, 2]), np.array([9, 7]))
    assert Likeness(products[None], weights)(first, second) == pytest.approx(0.07)


def test_contrast_peaks_where_the_writer_changes_whichever_way_the_text_is_read():
    writers = np.repeat([0, 1], [7, 12])
    products = 0.02 + 0.05 * np.equal.outer(writers, writers)
    sizes = np.random.default_rng(0).integers(40, 200, 19)
    forward = boundary_measures(products, products, np.full(19, 100))
    assert forward["style_far_contrast"].argmax() == forward["style_middle_peak"].argmax() == 6
    forward = boundary_measures(products, products, sizes)
    backward = boundary_measures(products[::-1, ::-1], products[::-1, ::-1], sizes[::-1])
    for name in (name for name in forward if not name.endswith(("before", "after"))):
        assert forward[name] == pytest.approx(backward[name][::-1], abs=1e-9), name


def pieces_by(writers, level=0.0, seed=0):
    """Pieces of 450 tokens, far apart, so that nearness adds nothing."""
    starts = 50_000 * np.arange(len(writers))
    noise = np.triu(np.random.default_rng(seed).normal(size=(len(writers),) * 2), 1)
    likeness = level + 2 * np.equal.outer(writers, writers) + noise + noise.T
    return Pieces(np.column_stack([starts, starts + 450]), likeness)


def test_a_cuts_bayes_factor_agrees_with_scipys_student():
    pieces, chance = pieces_by([0, 0, 1, 0]), 0.3
    first, second = np.triu_indices(4, 1)
    own = np.eye(4)[first] + np.eye(4)[second]
    shape = np.eye(6) + 5**2 + 0.3**2 * own @ own.T

    def likelihood(*writers):
        same = np.equal.outer(writers, writers)[first, second]
        laws = (multivariate_t(effect * same, shape, df=8) for effect in (0.5, 1, 2))
        return sum(law.pdf(pieces.likeness[first, second]) for law in laws)

    cut = chance * likelihood(0, 0, 1, 0) + (1 - chance) * likelihood(0, 0, 1, 1)
    uncut = chance * likelihood(0, 0, 0, 1) + (1 - chance) * likelihood(0, 0, 0, 0)
    found, _ = log_factors(pieces, pieces.spans[2:, 0], np.array([0.6, chance]), cut=0)
    assert found == pytest.approx(np.log(cut / uncut))


@pytest.mark.parametrize("level", [0, 3])
def test_true_cuts_gain_and_false_ones_lose_at_any_level_of_likeness(level):
    pieces = pieces_by(np.repeat([0, 1, 1, 0], 4), level)
    places, chances = pieces.spans[4::4, 0], np.full(3, 0.3)
    factors = [log_factors(pieces, places, chances, cut)[0] for cut in range(3)]
    assert np.sign(factors).tolist() == [1, -1, 1]
    assert log_factors(pieces_by([0] * 16, level), places, chances, 0)[1] < 0


def test_the_calibration_is_small_enough_to_ship():
    numbers = []
    json.loads(FILE.read_bytes(), parse_int=numbers.append, parse_float=numbers.append)
    assert 500 < len(numbers) <= 2000
