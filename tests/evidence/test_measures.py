import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import write_files, write_jsonl
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import log_loss, roc_auc_score

from avgraph.evidence.measures import CONSTANT_ANSWER, cllr, minimum_cllr, pan_measures

SAME = np.array([True, True, False, False])


def test_a_case_worked_on_paper():
    expected = {"auc": 1, "c@1": 0.9375, "F1": 1, "f_05_u": 1.25 / 1.5, "brier": 0.93}
    expected["overall"] = sum(expected.values()) / 5
    assert pan_measures(SAME, np.array([0.9, 0.5, 0.1, 0.1])) == pytest.approx(expected)
    assert round(100 * pan_measures(SAME, np.full(4, CONSTANT_ANSWER))["overall"], 1) == 59.4


def test_cllr():
    assert cllr(SAME, np.zeros(4)) == pytest.approx(1)
    assert cllr(SAME, np.array([1, 1, -1, -1])) == pytest.approx(0.1375, abs=1e-4)
    assert minimum_cllr(SAME, np.array([4.0, 3, 2, 1])) == pytest.approx(0)
    assert minimum_cllr(SAME, np.array([4.0, 2, 3, 1])) == pytest.approx(0.5)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4), st.integers(1, 3)), min_size=1))
def test_weights_count_as_repeats_and_nothing_is_nan(rows):
    same, quarters, times = map(np.array, zip(*rows, strict=True))
    measures = pan_measures(same, quarters / 4, times)
    assert measures == pytest.approx(pan_measures(same.repeat(times), quarters.repeat(times) / 4))
    assert all(0 <= value <= 1 for value in measures.values())


@pytest.mark.parametrize(
    "name", ["boenninghoff20-small", "kipnis20-small", "niven20-small", "ordonez20-large"]
)
def test_pans_own_scores(data, name, tmp_path, cli):
    folder = data / "pan20-answers"
    cli("evaluate", "-i", folder, "-a", folder / name, "-o", tmp_path)
    assert json.loads((tmp_path / "out.json").read_text()) == json.loads(
        (folder / name / "expected.json").read_text()
    )


def test_evaluate_reads_old_truth_and_lists_and_counts_missing_answers(tmp_path, cli):
    write_files(tmp_path, {"truth.txt": "\ufeffa Y\r\nb Y\r\n\r\nc N\r\nd N"})
    write_jsonl(
        tmp_path / "answers.jsonl",
        [{"id": i, "value": v} for i, v in zip("acd", ([0.9], 0.1, 0.1), strict=True)],
    )
    printed = cli("evaluate", "-i", tmp_path, "-a", tmp_path, "-o", tmp_path / "new/out")
    assert "No answer to 1 problem" in printed.err
    assert (
        'key: "f_05_u"\n value: "0.833"' in (tmp_path / "new/out/evaluation.prototext").read_text()
    )


@pytest.mark.parametrize(
    "answer", [("a", 1.5), ("a", "0.5"), ("a", float("nan")), ("a", None), ("z", 0.5)]
)
def test_a_wrong_answer_is_named(tmp_path, cli, answer):
    write_files(tmp_path, {"truth.txt": "a Y"})
    write_jsonl(tmp_path / "answers.jsonl", [{"id": answer[0], "value": answer[1]}])
    assert (
        f"(id {answer[0]})"
        in cli("evaluate", "-i", tmp_path, "-a", tmp_path, "-o", tmp_path, status=1).err
    )


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4), st.integers(0, 3)), max_size=30))
def test_the_auc_is_scikit_learns_with_ties_and_weights(rows):
    same, answers, weights = np.array([*rows, (True, 1, 1), (False, 2, 1)]).T
    expected = roc_auc_score(same, answers, sample_weight=weights)
    assert pan_measures(same, answers / 4, weights)["auc"] == pytest.approx(expected)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 9), st.integers(0, 3)), max_size=40))
def test_the_minimum_cllr_is_scikit_learns_with_ties_and_weights(rows):
    same, scores, weights = np.array([*rows, (True, 1, 1), (False, 2, 1)], float).T
    balanced = weights / np.where(same, weights @ same, weights @ (1 - same))
    best = IsotonicRegression(out_of_bounds="clip").fit_transform(
        scores, same, sample_weight=balanced
    )
    expected = log_loss(same, best.clip(0, 1), sample_weight=balanced) / np.log(2)
    assert minimum_cllr(same, scores, weights) == pytest.approx(expected, abs=1e-9)
