import numpy as np
import pytest
from scipy import special, stats

from avgraph.evidence.measures import pan_measures
from avgraph.evidence.resampling import (
    jackknife_weights,
    share_with_interval,
    share_with_unmet_authors,
    with_interval,
)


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


@pytest.mark.parametrize("count", [4, 7, 30, 1000])
def test_the_interval_of_a_mean_over_authors_is_students(count):
    scores = np.random.default_rng(0).normal(size=count)
    weights = jackknife_weights(np.arange(count).repeat(2).reshape(-1, 2), np.ones(count), count)
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert with_interval(weights @ scores / count)[1:] == pytest.approx(tuple(expected))


def test_a_shares_interval_is_even_in_log_odds():
    shares = np.array([0.1, 0.3, 0.05, 0.15, 0.4])
    values = np.append(0.2, (shares.sum() - shares) / 4)
    expected = stats.t.interval(0.95, 4, special.logit(0.2), stats.sem(shares) / (0.2 * 0.8))
    assert share_with_interval(values)[1:] == pytest.approx(special.expit(expected))


@pytest.mark.parametrize("share", [0, 1])
@pytest.mark.parametrize("authors", [8, 100])
def test_no_error_or_no_success_gets_clopper_and_pearsons_bound(share, authors):
    expected = stats.binomtest(share * authors, authors).proportion_ci()
    found = share_with_unmet_authors(np.full(authors + 1, float(share)), authors)
    assert found == pytest.approx((share, *expected))


@pytest.mark.parametrize("authors", [8, 30])
def test_intervals_cover_a_rate_that_a_few_authors_cause(authors):
    generator = np.random.default_rng(0)
    weights = jackknife_weights(np.arange(authors).repeat(2).reshape(-1, 2), np.ones(authors), 100)
    truth = 0.08 * 0.8 + 0.92 * 0.01
    chances = np.where(generator.random((300, authors)) < 0.08, 0.8, 0.01)
    rates = generator.binomial(5, chances) / 5
    found = [share_with_unmet_authors(weights @ own / authors, authors) for own in rates]
    assert np.mean([low <= truth <= high for _, low, high in found]) >= 0.93
