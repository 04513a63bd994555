"""PAN's problems of style change, in each year's layout."""

import json

import numpy as np
import pytest
from samples import write, write_files
from sklearn.metrics import f1_score

from avgraph.benchmark.solutions import macro_f1
from avgraph.corpus.style_change import usual_prior

THREAD = "\n".join([write(1, 0, 3), "", "A well-", write(2, 0, 3), "> A quotation", "Yes\rno"])


def changes(*flags):
    return json.dumps({"authors": 2, "changes": flags})


@pytest.mark.parametrize(
    ("folders", "places"),
    [
        (["."], ["."]),
        (["easy", "hard"], ["easy", "hard"]),
        (["easy/test", "hard/test", ".hidden"], ["easy", "hard"]),
        (["easy/train", "easy/validation"], ["easy/train", "easy/validation"]),
        (["dataset1/pan23-dataset1-train"], ["dataset1"]),
    ],
)
def test_solutions_lie_where_pans_evaluator_looks(tmp_path, cli, folders, places):
    write_files(tmp_path / "in", {f"{folder}/problem-1.txt": THREAD for folder in folders})
    cli("segment", "-i", tmp_path / "in", "-o", tmp_path / "out")
    solutions = sorted((tmp_path / "out").rglob("solution-*"))
    assert solutions == [tmp_path / "out" / place / "solution-problem-1.json" for place in places]
    assert {len(json.loads(file.read_text())["changes"]) for file in solutions} == {5}
    for folder, solution in zip(folders, solutions, strict=False):
        write_files(tmp_path / "in" / folder, {"truth-problem-1.json": solution.read_text()})
    printed = cli("evaluate", "-i", tmp_path / "in", "-a", tmp_path / "out", "-o", tmp_path / "e")
    assert list(json.loads(printed.out).values()) == [1] * len(places)


def test_the_usual_prior_goes_by_the_level_and_the_form(tmp_path):
    paragraphs, sentences = [[write(1, 0, 3)] * 3], [[write(1, 0, 1)] * 3]
    assert usual_prior(tmp_path / "easy/train", paragraphs) == 0.9
    assert usual_prior(tmp_path / "in", paragraphs) == 0.5
    assert usual_prior(tmp_path / "easy", sentences) == 0.2


def test_evaluate_pools_a_levels_boundaries_and_skips_what_pan_skips(tmp_path, cli):
    files = {
        "truth/easy/test/truth-problem-1.json": changes(1, 1, 0),
        "truth/easy/test/truth-problem-2.json": changes(0, 1),
        "truth/easy/test/truth-problem-3.json": changes(0, 1),
        "truth/hard/test/truth-problem-1.json": changes(1),
        "out/easy/solution-problem-1.json": changes(1, 0, 0),
        "out/easy/solution-problem-2.json": changes(1, 1),
        "out/easy/solution-problem-3.json": changes(0),
    }
    write_files(tmp_path, files)
    arguments = "evaluate", "-i", tmp_path / "truth", "-a", tmp_path / "out", "-o", tmp_path / "e"
    cli(*arguments)
    printed = cli(*arguments)
    # F1 is 2/3 for changes, and 1/2 for the rest.
    expected = {"task1_f1_score": pytest.approx(7 / 12), "task3_f1_score": None}
    assert json.loads(printed.out) == json.loads((tmp_path / "e/out.json").read_text()) == expected
    assert "wrong length" in printed.err
    assert "lacks 1 solution" in printed.err
    write_files(tmp_path, {"out/easy/solution-problem-1.json": changes(0.3, 0, 0)})
    assert "not in PAN's form" in cli(*arguments, status=1).err


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_macro_f1_is_scikit_learns(share):
    truth, found = np.random.default_rng(0).random((2, 50)) < [[share], [share / 2]]
    expected = f1_score(truth, found, average="macro", labels=[0, 1], zero_division=0)
    assert macro_f1(truth, found) == pytest.approx(expected)
