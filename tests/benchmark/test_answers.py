"""From cases to answers to tables, with methods whose results can be worked out."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from samples import documents
from scipy import stats

from avgraph.benchmark.answers import Trial, write_answers
from avgraph.benchmark.calibrated import fitted
from avgraph.benchmark.cases import write_cases
from avgraph.benchmark.corpora import Stored
from avgraph.benchmark.designs import Design
from avgraph.benchmark.estimates import paired_test
from avgraph.benchmark.group_measures import group_measures
from avgraph.benchmark.leaderboard import benchmark_section
from avgraph.corpus.records import Case, Document
from avgraph.evidence.grouping import bcubed

TEXTS = [
    Document(f"{author} {n}", "", str(author), None, f"book{n}", doc_id=f"{author} {n}")
    for author in range(24)
    for n in range(4)
]


def writers(case):
    return case.known[0].split()[0], case.questioned.split()[0]


class Memoriser:
    """It is perfect on the authors that it has learnt, and guesses on all others."""

    def fit(self, documents):
        self.learnt = {document.author for document in documents}

    def score(self, cases):
        guesses = np.random.default_rng(0).normal(size=len(cases))
        return [
            (3 if a == b else -3) if a in self.learnt else guess
            for (a, b), guess in zip(map(writers, cases), guesses, strict=True)
        ]


class Oracle:
    calibrated = True

    def __init__(self, ratio=1, device=None, fault=None):
        if fault:
            raise fault
        self.ratio = ratio
        self.budget = f"{{}} on {device}"

    def fit(self, documents):
        pass

    def score(self, cases):
        return [self.ratio if a == b else -self.ratio for a, b in map(writers, cases)]


def test_a_method_that_memorises_gets_no_confidence_from_it():
    ratios = fitted(Memoriser(), TEXTS, 200, 3, 0)([Case((f"x{n} 0",), "y 0") for n in range(99)])
    assert np.abs(ratios).max() < 0.5


def test_a_score_of_zero_declines():
    def score(cases):
        return [0 if c.questioned[-1] == "0" else 5 + (len({*writers(c)}) == 1) for c in cases]

    ratios_of = fitted(SimpleNamespace(fit=len, score=score), TEXTS, 200, 3, 0)
    declined, same, other = ratios_of([Case(("x 1",), text) for text in ("x 0", "x 2", "y 2")])
    assert other < -0.5 < declined == 0 < 0.5 < same


def tables_of(folder, monkeypatch, methods, texts=TEXTS, **design):
    monkeypatch.setitem(sys.modules, "mine", SimpleNamespace(Oracle=Oracle))
    designs = Design(**{"name": "plain", "cases": 96} | design).points()
    files = []
    for point in designs:
        write_cases(Stored(texts, [], []), [], point, 0, folder / "training", folder / "cases")
        for name, (target, arguments) in methods.items():
            gpu = name == "on_gpu"
            trial = Trial("c", point.name, name, point.task, target, arguments, gpu, None, 0)
            files.append(folder / f"{point.name}{name}")
            write_answers(trial, "cpu", folder / "training", folder / "cases", files[-1])
    section = benchmark_section(files, designs, {"c": "development"}, 20)
    return section, {table.name: pl.read_csv(table.csv().encode()) for table in section.tables}


def test_the_tables(tmp_path, monkeypatch):
    methods = {
        "constant": ("avgraph.benchmark.methods.constant:Constant", {}),
        "on_gpu": ("mine:Oracle", {"ratio": 1}),
        "crashes": ("mine:Oracle", {"fault": KeyError("width")}),
        "exits": ("mine:Oracle", {"fault": SystemExit(3)}),
        "misspelt": ("mine:Oracle", {"ration": 1}),
        "not_a_number": ("mine:Oracle", {"ratio": float("nan")}),
    }
    section, tables = tables_of(tmp_path, monkeypatch, methods)
    constant, oracle, *failed = tables["benchmark"].rows(named=True)
    assert (constant["auc low"], constant["auc high"], constant["cllr high"]) == (0.5, 0.5, 1)
    assert oracle["cllr"] == pytest.approx(np.log2(1.1), abs=1e-3)
    assert oracle["false_same high"] == pytest.approx(stats.beta.ppf(0.975, 1, 24), abs=1e-3)
    assert (oracle["budget"], oracle["data"]) == ("48 texts by 12 authors on cpu", "development")
    for row, reason in zip(failed, ("width", "SystemExit", "ration", "finite"), strict=True):
        assert row["auc"] is None
        assert reason in row["failure"]
    assert len(section.notes) == 4
    assert tables["benchmark_differences"]["method", "minus", "auc"].rows() == [
        ("on_gpu", "constant", 0.5)
    ]
    assert "Caveat" not in tables["benchmark"]


def test_a_curve_is_drawn_and_every_table_admits_cases_within_one_source(tmp_path, monkeypatch):
    texts = [Document(t.text, "", t.author, None, "book", doc_id=t.doc_id) for t in TEXTS]
    curve = {"training_texts": [8, 16]}
    section, tables = tables_of(
        tmp_path, monkeypatch, {"a": ("mine:Oracle", {})}, texts, curve=curve
    )
    assert [budget.split()[0] for budget in tables["benchmark"]["budget"]] == ["8", "16"]
    assert all("within one" in table.caveat for table in section.tables)
    assert section.plates[-1].figure.axes[0].lines[0].get_xydata().tolist() == [[8, 1], [16, 1]]


@pytest.mark.parametrize(
    ("task", "measure"),
    [
        ("screen", "outsiders flagged"),
        ("attribute", "accuracy"),
        ("segment", "changes found"),
        ("turns", "changes found"),
        ("rolling", "given rightly"),
        ("cluster", "BCubed F1"),
    ],
)
def test_the_public_functions_tell_made_up_authors_apart(
    tmp_path, monkeypatch, model, task, measure
):
    texts = [
        Document(row["text"], "", row["author"]) for row in documents(12, 5, 40, first_author=100)
    ]
    methods = {"builtin": ("avgraph.benchmark.methods.questions:Questions", {"model": str(model)})}
    design = {"cases": 6 if task == "segment" else 1}
    if task in ("turns", "rolling"):
        texts = [replace(text, text=text.text.replace("! ", "!\n\n", 3)) for text in texts]
        design |= {"turn_words": 350, "writers": 3}
    _, tables = tables_of(tmp_path, monkeypatch, methods, texts, name=task, **design)
    assert tables["benchmark_questions"].filter(measure=measure)["value"].item() >= 0.5


def test_a_paired_test_of_one_corpus_is_students():
    gains = np.random.default_rng(0).normal(0.3, 1, 12)
    left_out = (gains.sum() - gains) / 11
    estimate, p = paired_test([np.array([gains.mean(), *left_out])])
    expected = stats.ttest_1samp(gains, 0)
    assert (*estimate[1:], p) == pytest.approx((*expected.confidence_interval(), expected.pvalue))


def test_group_measures_worked_on_paper():
    # Precision is (2/3 + 2/3 + 1/3 + 1) / 4, and recall (1 + 1 + 1/2 + 1/2) / 4.
    assert bcubed(np.array([*"aabb"]), np.array([*"xxxy"])) == pytest.approx(12 / 17)
    # The first text's change is found a paragraph late, and the second has one writer.
    same = [True, False, True, True, True]
    answers = pl.DataFrame({"fold": [0, 0, 0, 1, 1], "same": same, "label": [*"11211"]})
    answers = answers.with_columns(probability=pl.Series([None, 0.45, 0.8, None, 0.45]))
    assert group_measures("segment", answers) == {
        "macro F1": (0.25, 3),
        "changes found": (1, 1),
        "cuts right": (1, 1),
        "one writer divided": (0, 1),
        "calibration error": (pytest.approx((0.1 + 0.8) / 3), 3),
    }
