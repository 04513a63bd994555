import numpy as np
import pytest

from avgraph.evidence.caution import TELLING
from avgraph.evidence.territory import Region, Territory


def test_distance_is_in_deviations_and_allows_for_what_varies_together():
    x, y = np.random.default_rng(0).normal(size=(2, 5000))
    assert Region.around(np.c_[x, 10 * y]).distance(np.array([3, 40])) == pytest.approx(5, rel=0.05)
    together = Region.around(np.c_[x, x + y / 5])
    assert together.distance(np.array([1, 1])) < 1.1 < 5 < together.distance(np.array([1, -1]))


def test_a_case_between_two_kinds_is_of_neither():
    kinds = np.arange(400) % 2
    positions = np.random.default_rng(0).normal(size=(400, 3)) + 10 * kinds[:, None]
    territory = Territory.fit(positions, kinds, list(positions))
    first, between, second = (territory.ceiling(np.full(3, at)).log10_lr for at in (0, 5, 10))
    assert between < TELLING < min(first, second)
