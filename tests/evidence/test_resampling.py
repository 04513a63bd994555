import numpy as np
import pytest
from scipy import stats

from avgraph.evidence.measures import pan_measures
from avgraph.evidence.resampling import jackknife_weights, share_with_interval, with_interval


def study(generator, authors, pairs, separation):
    """Some authors keep to their style more than others, and some are more alike."""
    steadiness = generator.normal(0, 0.7, authors)
    places = generator.normal(0, 0.5, (authors, 2))
    same = np.arange(pairs) % 2 == 0
    a = generator.choice(authors, pairs, p=generator.dirichlet(np.full(authors, 3)))
    b = np.where(same, a, (a + generator.integers(1, authors, pairs)) % authors)
    distances = np.linalg.norm(places[a] - places[b], axis=1)
    logits = np.where(same, separation + steadiness[a], 1 - separation - distances)
    answers = 1 / (1 + np.exp(-logits - generator.normal(size=pairs)))
    return np.column_stack([a, b]), same, answers


def estimate(authors, same, answers, metric):
    weights = jackknife_weights(authors, same, 100)
    return share_with_interval(np.array([pan_measures(same, answers, w)[metric] for w in weights]))


@pytest.mark.parametrize("metric", ["auc", "overall"])
@pytest.mark.parametrize("separation", [0.2, 1.2])
def test_intervals_cover_the_truth_with_five_test_authors(metric, separation):
    generator = np.random.default_rng(0)
    truth = pan_measures(*study(generator, 20_000, 200_000, separation)[1:])[metric]
    found = [estimate(*study(generator, 5, 1070, separation), metric) for _ in range(200)]
    assert np.mean([low <= truth <= high for _, low, high in found]) >= 0.9
    narrowest = 2 * 1.96 * np.std([value for value, _, _ in found])
    assert np.median([high - low for _, low, high in found]) < 2 * narrowest


def test_a_constant_answers_interval_has_no_width():
    authors, same, _ = study(np.random.default_rng(0), 5, 1070, 1)
    assert estimate(authors, same, np.full(1070, 0.501), "overall") == pytest.approx(
        [0.5944] * 3, abs=5e-5
    )


def test_too_few_authors_get_no_interval():
    assert estimate(*study(np.random.default_rng(0), 3, 100, 1), "auc")[1:] == (None, None)


def test_the_interval_of_a_mean_over_authors_is_students():
    scores = np.random.default_rng(0).normal(size=7)
    weights = jackknife_weights(np.arange(7).repeat(2).reshape(7, 2), np.ones(7), 100)
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert with_interval(weights @ scores / 7)[1:] == pytest.approx(tuple(expected))
