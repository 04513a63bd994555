import numpy as np
import pytest

from avgraph.evidence.likelihood import bounded, fit_log_ratio, supported_bounds


def test_calibration_finds_the_true_ratio_of_two_gaussians_whatever_the_prior():
    generator = np.random.default_rng(0)
    same = generator.random(40_000) < 0.2
    scores = generator.normal(np.where(same, 1, -1))
    weights = fit_log_ratio(np.column_stack([scores, np.ones(len(same))]), same)
    assert weights == pytest.approx([2 / np.log(10), 0], abs=0.03)


def test_bounds_follow_the_data_and_keep_the_order():
    same = np.arange(18) < 9
    perfect = np.where(same, 5.0, -5.0)
    assert supported_bounds(perfect, same, 1000) == pytest.approx((-1, 1), abs=0.03)  # 1 in 9 + 1
    assert supported_bounds(perfect, same, 4) == pytest.approx((-np.log10(4), np.log10(4)))
    assert supported_bounds(-perfect, same, 1000) == (-0.05, 0.05)
    bent = bounded(np.linspace(-9, 9, 99), -1, 2)
    assert -1 < bent[0] < bent[-1] < 2
    assert (np.diff(bent) > 0).all()
