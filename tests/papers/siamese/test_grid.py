import numpy as np
import polars as pl
import pytest
from scipy import stats

from avgraph.evidence.resampling import holm
from avgraph.papers.siamese.contrasts import paired_p
from avgraph.papers.siamese.grid import all_collapsed, best_run, over_seeds


def metrics(scores, collapsed=()):
    """Each cell has two seeds on validation, and then one on test."""
    rows = [
        (cell, seed, split, "overall", value, cell in collapsed)
        for cell, values in scores.items()
        for seed, split, value in zip(
            (0, 1, 0), ("validation", "validation", "test"), values, strict=True
        )
    ]
    return pl.DataFrame(
        rows, ["cell", "seed", "split", "metric", "value", "collapsed"], orient="row"
    )


def test_the_best_cell_is_chosen_by_its_mean_on_validation():
    assert best_run(metrics({"a": (0.9, 0.1, 1.0), "b": (0.55, 0.6, 0.0)})) == ("b", 1)


def test_a_collapsed_cell_is_marked_and_never_beats_one_that_trained():
    found = metrics({"a": (0.59, 0.59, 0.59), "b": (0.56, 0.55, 0.5)}, collapsed="a")
    assert best_run(found) == ("b", 0)
    assert (all_collapsed(found), all_collapsed(found, cell="a")) == (False, True)
    assert str(over_seeds(found, "a", "validation", "overall")) == "59.00 ± 0.00††"


def test_holms_correction_worked_on_paper():
    assert holm(np.array([0.04, 0.01, 0.03, 0.5])) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_the_paired_test_is_students_where_the_score_is_a_mean_over_authors():
    generator = np.random.default_rng(0)
    scores = generator.normal(size=(2, 60)) + 5 * generator.normal(size=60) + [[0.4], [0]]
    weights = np.vstack([np.ones(60) / 60, (1 - np.eye(60)) / 59])
    first, second = (scores @ weights.T)[:, None]
    assert paired_p(first, second) == pytest.approx(stats.ttest_rel(*scores).pvalue)
