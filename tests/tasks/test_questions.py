"""`screen` and `attribute`, on made-up writers and with a model of their kind."""

import json

import polars as pl
from samples import write, write_files

import avgraph
from avgraph.evidence.notices import Notice
from avgraph.tasks.screen import MOST_DIFFER, SMALL_CLASS, Screened, by_concern

KNOWN = {str(author): [write(author, n) for n in range(3)] for author in range(100, 120)}
HOSTILE = "=1+1 <script>$x$ 北"


def flags(found):
    return [row.author for row in found.rows if row.verdict.verdict == "different authors"]


def test_outsiders_come_first_and_a_classmates_text_is_traced(model):
    new = {name: write(int(name), 9) for name in KNOWN}
    new |= {"100": write(300), "101": write(301), "102": write(110, 8)}
    found = avgraph.screen(KNOWN, new, model=model)
    assert {row.author for row in found.rows[:2]} <= set(flags(found)) <= {"100", "101", "102"}
    assert len(flags(found)) >= 2
    assert found.controls >= 20
    assert not found.warnings
    assert 0 < found.expected_false_alarms < 2


def test_a_class_whose_new_texts_all_differ_is_told_so(model):
    found = avgraph.screen(KNOWN, {name: write(int(name) + 300) for name in KNOWN}, model=model)
    assert found.warnings == [MOST_DIFFER]
    assert all("class_differs" in row.verdict.codes for row in found.rows)


def test_a_likeness_that_is_held_back_is_of_less_concern_than_a_weak_one():
    held_back = avgraph.Verdict(0.5, 0, "inconclusive", [Notice("imitation", "Too close.")])
    weak = avgraph.Verdict(0.56, 0.1, "inconclusive", [])
    rows = by_concern([Screened("a", "", held_back), Screened("b", "", weak)])
    assert [row.author for row in rows] == ["b", "a"]


def test_a_class_of_two_is_two_cases(model):
    known = {name: KNOWN[name] for name in ("100", "101")}
    found = avgraph.screen(known, {"100": write(100, 9), "101": write(101, 9)}, model=model)
    assert found.warnings == [SMALL_CLASS]
    alone = avgraph.Verifier.load(model).verify(known["100"], write(100, 9))
    assert alone in [row.verdict for row in found.rows]


def test_a_bad_or_missing_file_costs_one_row(tmp_path, cli, model, look):
    names = {name: HOSTILE if name == "100" else name for name in list(KNOWN)[:8]}
    files = {f"old/{names[a]}/{n}.txt": KNOWN[a][n] for a in names for n in range(3)}
    files |= {f"new/{names[a]}/e.txt": write(int(a), 9) for a in list(names)[3:]}
    files |= {f"new/{HOSTILE}/e.txt": write(300), "new/101/e.docx": "x", "old/103/z.pdf": "x"}
    write_files(tmp_path, files | {"new/late/e.txt": write(7)})
    arguments = "--known", tmp_path / "old", "--questioned", tmp_path / "new", "--model", model
    outputs = "-o", tmp_path / "t.csv", "--html", tmp_path / "s.html", "--label", "Class <b>"
    rows = json.loads(cli("screen", *arguments, *outputs, "--json").out)
    warnings = {row["author"]: " ".join(row["warnings"]) for row in rows}
    assert len(rows) == 9
    assert {"author", "file", "probability", "log10_lr", "verdict", "model"} < rows[0].keys()
    for author, cause in {
        "101": "damaged",
        "102": "no new",
        "103": "z.pdf",
        "late": "no earlier",
    }.items():
        assert cause in warnings[author]
    assert pl.read_csv(tmp_path / "t.csv")["author"][0] == f"'{HOSTILE}"
    page = look(tmp_path / "s.html")
    assert HOSTILE in page.inner_text(".flag")
    assert "Case: Class <b>" in page.inner_text("body")
    assert "never an accusation" in page.inner_text(".limits")


def test_attribute_gives_its_reasons(tmp_path, cli, look):
    files = {f"known/{a}/{n}.txt": write(a, n) for a in range(3) for n in range(3)}
    write_files(tmp_path, files | {"q.txt": write(1, 9)})
    cli(
        "attribute",
        "--candidates",
        tmp_path / "known",
        tmp_path / "q.txt",
        "--html",
        tmp_path / "a.html",
    )
    page = look(tmp_path / "a.html")
    assert page.inner_text(".answer").endswith("It is most like the texts of 1.")
    assert page.locator(".habits tr").count() > 5
