import numpy as np
import polars as pl
import pytest
from scipy import stats

from avgraph.evidence.resampling import holm
from avgraph.papers.siamese.contrasts import paired_p
from avgraph.papers.siamese.finding import finding
from avgraph.papers.siamese.grid import all_collapsed, best_run, over_seeds, rivals
from avgraph.papers.siamese.paper_scores import TABLE_2, TABLE_3
from avgraph.papers.siamese.threshold import Band


def metrics(scores, collapsed=()):
    """Each cell has two seeds on validation, and then one on test."""
    rows = [
        (cell, seed, split, "overall", value, cell in collapsed, False)
        for cell, values in scores.items()
        for seed, split, value in zip(
            (0, 1, 0), ("validation", "validation", "test"), values, strict=True
        )
    ]
    columns = ["cell", "seed", "split", "metric", "value", "collapsed", "diverged"]
    return pl.DataFrame(rows, columns, orient="row")


def test_the_best_cell_is_chosen_by_its_mean_on_validation():
    assert best_run(metrics({"a": (0.9, 0.1, 1.0), "b": (0.55, 0.6, 0.0)})) == ("b", 1)


def test_a_collapsed_cell_is_marked_and_never_beats_one_that_trained():
    found = metrics({"a": (0.59, 0.59, 0.59), "b": (0.56, 0.55, 0.5)}, collapsed="a")
    assert best_run(found) == ("b", 0)
    assert (all_collapsed(found), all_collapsed(found, cell="a")) == (False, True)
    assert str(over_seeds(found, "a", "validation", "overall")) == "59.00 ± 0.00††"


def test_a_rival_is_within_two_standard_errors_of_the_best_cell():
    # Each mean has a standard error of 0.01, so two of a difference's are 0.028.
    found = metrics({"a": (0.69, 0.71, 0), "b": (0.665, 0.685, 0), "c": (0.66, 0.68, 1)})
    assert rivals(found) == ["b"]
    assert rivals(found.filter(seed=0)) == []


def test_the_finding_is_about_the_cell_that_is_best_on_validation():
    cells = [f"{graph}-LEConv-L2-pool2-class2" for graph in ("short", "med", "full")]
    scores = (0.665, 0.685, 0.9), (0.69, 0.71, 0.65), (0.5, 0.52, 0.5)
    found = metrics(dict(zip(cells, scores, strict=True)))
    pairs = pl.DataFrame({"split": "test", "same": [True, False]})
    rows = [
        (cells[1], "auc", 0.7, 0.6, 0.8, None),
        (cells[0], "overall", 0.9, None, None, 0.2),
        (cells[2], "overall", 0.5, None, None, 0.01),
    ]
    columns = ["cell", "metric", "value", "low", "high", "holm_p"]
    contrasts = pl.DataFrame(rows, columns, orient="row")
    for part in (
        "on the med graph. It scores 65.00 on 2 test pairs, where a constant answer scores 59.44",
        "its AUC is 0.700 [0.600, 0.800]. The paper's best is 60.09, on PAN 2022.",
        "Of 2 other cells, 1 scored measurably otherwise",
        "from 1 cell with test scores of 90.00 to 90.00",
    ):
        assert part in finding(pairs, found, contrasts)
    assert "none is best" in finding(pairs, found.with_columns(collapsed=True), contrasts)


def test_a_band_worked_on_paper():
    answers = np.array([0, 0.3, 0.6, 0.7, 0.79, 0.9, 1, 0.5])
    assert Band(0.7, 0.1).apply(answers) == pytest.approx([0, 0.25, 0.5, 0.5, 0.5, 0.75, 1, 0.5])
    assert Band().apply(answers) == pytest.approx(answers)


def test_the_tuned_band_covers_the_answers_that_say_nothing():
    answers = np.repeat([0.05, 0.62, 0.78, 0.62, 0.78, 0.99], [40, 5, 5, 5, 5, 40])
    same = np.arange(100) >= 50
    tuned = Band.tuned(same, answers).apply(answers)
    assert (tuned[:40] < 0.5).all()
    assert (tuned[40:60] == 0.5).all()
    assert (tuned[60:] > 0.5).all()


def test_the_papers_scores_cover_its_81_cells():
    assert (len(TABLE_2), len(TABLE_3), len(TABLE_2 | TABLE_3)) == (36, 54, 81)
    assert max(TABLE_3, key=TABLE_3.get).name == "short-LEConv-L2-pool2-class2"


def test_holms_correction_worked_on_paper():
    assert holm(np.array([0.04, 0.01, 0.03, 0.5])) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_the_paired_test_is_students_where_the_score_is_a_mean_over_authors():
    generator = np.random.default_rng(0)
    scores = generator.normal(size=(2, 60)) + 5 * generator.normal(size=60) + [[0.4], [0]]
    weights = np.vstack([np.ones(60) / 60, (1 - np.eye(60)) / 59])
    first, second = (scores @ weights.T)[:, None]
    assert paired_p(first, second) == pytest.approx(stats.ttest_rel(*scores).pvalue)
