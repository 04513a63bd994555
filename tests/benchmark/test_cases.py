import polars as pl
import pytest
from samples import documents, write, write_files, write_jsonl, write_pan

from avgraph.benchmark.cases import write_cases

ROWS = documents(9, 4, 2)
PAIRS = list(zip(ROWS, ROWS[2:] + ROWS[:2], strict=True))


def folds(folder, corpus, test=None):
    write_cases((corpus, test), 40, 3, 100, 0, folder / "training", folder / "cases")
    training, cases = (pl.read_parquet(folder / name) for name in ("training", "cases"))
    for (fold,), asked in cases.group_by("fold"):
        learnt = training.filter(fold=fold)
        assert len(learnt) > 0
        assert not {*learnt["author"]} & {*asked["author_a"], *asked["author_b"]}
        assert not {*learnt["text"]} & {*asked["questioned"], *asked["known"].explode()}
    assert (cases["same"] == (cases["author_a"] == cases["author_b"])).all()
    return cases


def test_drawn_cases_are_balanced(tmp_path):
    cases = folds(tmp_path, write_jsonl(tmp_path / "a.jsonl", ROWS))
    assert (len(cases), cases["same"].mean(), cases["known"].list.len().max()) == (40, 0.5, 2)


@pytest.mark.parametrize("as_test_set", [False, True])
def test_every_given_pair_is_asked_once_and_no_other(tmp_path, as_test_set):
    given, others = write_pan(tmp_path / "pan", PAIRS), documents(4, 2, 2, first_author=50)
    paths = (write_jsonl(tmp_path / "a.jsonl", others), given) if as_test_set else (given,)
    cases = folds(tmp_path, *paths)
    assert sorted(cases["id"]) == sorted(f"p{n}" for n in range(len(PAIRS)))
    assert cases["fold"].n_unique() == (1 if as_test_set else 3)


def test_problems_without_author_ids(tmp_path):
    files = {f"{n}/known{k}.txt": write(n, k, 2) for n in range(6) for k in range(2)}
    files |= {f"{n}/unknown.txt": write(n + 20 * (n % 2), 9, 2) for n in range(6)}
    files["truth.txt"] = "\n".join(f"{n} {'YN'[n % 2]}" for n in range(6))
    cases = folds(tmp_path, write_files(tmp_path / "pan", files)).sort("id")
    assert cases["same"].to_list() == [True, False] * 3
