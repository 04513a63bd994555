import json

import polars as pl
import pytest
from samples import documents, write, write_files, write_jsonl, write_pan

from avgraph.base.errors import AvgraphError
from avgraph.benchmark.cases import write_cases
from avgraph.benchmark.corpora import Stored, write_corpus
from avgraph.benchmark.designs import Design

ROWS = documents(9, 4, 2)
PAIRS = list(zip(ROWS, ROWS[2:] + ROWS[:2], strict=True))


def stored(folder, corpus, test=None, **columns):
    write_corpus(corpus, test, columns, folder / "texts", folder / "given")
    return Stored.read(folder / "texts", folder / "given")


def drawn(folder, corpus, lenders=(), name="plain", **design):
    design = Design(**{"name": name, "cases": 40} | design)
    write_cases(corpus, lenders, design, 0, folder / "training", folder / "cases")
    return pl.read_parquet(folder / "training"), pl.read_parquet(folder / "cases")


def folds(folder, corpus, test=None, **design):
    training, cases = drawn(folder, stored(folder, corpus, test), **design)
    for (fold,), asked in cases.group_by("fold"):
        learnt = training.filter(fold=fold)
        assert len(learnt) > 0
        assert not {*learnt["author"]} & {*asked["author_a"], *asked["author_b"]}
        assert not {*learnt["text"]} & {*asked["questioned"], *asked["known"].explode()}
    assert (cases["same"] == (cases["author_a"] == cases["author_b"])).all()
    return cases


def test_drawn_cases_are_balanced(tmp_path):
    cases = folds(tmp_path, write_jsonl(tmp_path / "a.jsonl", ROWS))
    assert (len(cases), cases["same"].mean(), cases["known"].list.len().max()) == (40, 0.5, 3)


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


def test_a_test_author_is_not_trained_on_and_columns_may_have_other_names(tmp_path):
    renamed = [{"writer": row["author"], "body": row["text"]} for row in ROWS]
    paths = (
        write_jsonl(tmp_path / "a.jsonl", renamed[2:]),
        write_jsonl(tmp_path / "b.jsonl", renamed[:12]),
    )
    training, cases = drawn(tmp_path, stored(tmp_path, *paths, author="writer", text="body"))
    assert (cases["author_a"].n_unique(), training["author"].n_unique()) == (3, 6)


def test_repeats_split_the_authors_anew(tmp_path):
    cases = folds(tmp_path, write_jsonl(tmp_path / "a.jsonl", ROWS), repeats=3)
    assert cases.group_by("repeat").len()["len"].to_list() == [40] * 3
    assert len({frozenset(fold["author_a"]) for fold in cases.partition_by("fold")}) > 2


def test_one_author_with_two_sources_keeps_every_case_across_sources(tmp_path):
    rows = [row | {"source": row["author"]} for row in ROWS]
    assert folds(tmp_path, write_jsonl(tmp_path / "a.jsonl", rows))["within_source"].sum() == 20
    rows[0]["source"] = "another book"
    cases = folds(tmp_path, write_jsonl(tmp_path / "a.jsonl", rows))
    assert set(cases["author_a"]) == {rows[0]["author"]}
    assert not cases["within_source"].any()


def test_designs_change_the_plain_cases_or_what_is_learnt(tmp_path):
    corpus = stored(tmp_path, write_jsonl(tmp_path / "a.jsonl", ROWS))
    other = stored(tmp_path, write_jsonl(tmp_path / "b.jsonl", documents(4, 2, 2, first_author=8)))
    plain = drawn(tmp_path, corpus)[1]
    cut = drawn(tmp_path, corpus, name="one_known", words=5)[1]
    assert cut["known"].equals(plain["known"].list.head(1))
    assert [text.split() for text in cut["questioned"]] == [
        t.split()[:5] for t in plain["questioned"]
    ]
    training, cases = drawn(tmp_path, corpus, [other.main], name="left_out")
    assert cases["questioned"].equals(plain["questioned"])
    assert set(training["text"]) == {text.text for text in other.main if text.author != "author08"}


def test_the_groups_of_the_other_tasks(tmp_path):
    corpus = stored(tmp_path, write_jsonl(tmp_path / "a.jsonl", documents(14, 5, 2)))

    def second_group(name, **design):
        return drawn(tmp_path, corpus, name=name, cases=2, **design)[1].filter(fold=1)

    screened = second_group("screen", writers=10)
    assert (screened["author_a"].n_unique(), screened["same"].sum()) == (10, 8)
    assert not {*screened.filter(same=False)["author_b"]} & {*screened["author_a"]}
    attributed = second_group("attribute")
    assert attributed["known"].list.len().to_list() == [3] * 5 + [0] * 5
    assert attributed["author_b"].n_unique() == 10
    assert second_group("cluster")["author_b"].unique_counts().to_list() == [5] * 8
    assert (~second_group("segment")["same"]).sum() == 1


def test_a_pile_admits_texts_from_one_source(tmp_path):
    rows = [row | {"source": str(number % 3)} for number, row in enumerate(documents(8, 9, 2))]
    corpus = stored(tmp_path, write_jsonl(tmp_path / "a.jsonl", rows))
    assert drawn(tmp_path, corpus, name="cluster")[1]["within_source"].all()
    assert not drawn(tmp_path, corpus, name="attribute")[1]["within_source"].any()


def test_pans_problems_of_style_change_and_clustering(tmp_path):
    files = {
        "problem-1.txt": "One.\r\nTwo.\r\nThree.\r\n \r\n",
        "truth-problem-1.json": '\ufeff{"changes": [0, 1]}',
    }
    corpus = stored(tmp_path, write_files(tmp_path / "changes", files))
    cases = drawn(tmp_path, corpus, name="segment")[1]
    assert cases["questioned", "same"].rows() == [("One.", True), ("Two.", True), ("Three.", False)]
    for name in ("plain", "cluster"):
        with pytest.raises(AvgraphError):
            drawn(tmp_path, corpus, name=name)
    groups = [[{"document": "a.txt"}, {"document": "c.txt"}], [{"document": "b.txt"}]]
    files = {f"p/{name}.txt": name for name in "abc"} | {
        "truth/p/clustering.json": json.dumps(groups)
    }
    corpus = stored(tmp_path, write_files(tmp_path / "piles", files))
    assert drawn(tmp_path, corpus, name="cluster")[1]["author_b"].to_list() == ["p-0", "p-1", "p-0"]
    write_files(tmp_path / "piles", {"truth/p/clustering.json": "{}"})
    with pytest.raises(AvgraphError, match="not a truth file"):
        stored(tmp_path, tmp_path / "piles")
