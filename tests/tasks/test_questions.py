"""`screen` and `segment`, on made-up writers and with a model of their kind."""

import json
import textwrap

import polars as pl
import pytest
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
    assert {row.author for row in found.rows[:3]} == {"100", "101", "102"} >= set(flags(found))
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


def paragraphs(author, numbers):
    return [write(author, number, 12) for number in numbers]


@pytest.mark.parametrize(("width", "between"), [(9999, "\n"), (70, "\n\n")])
def test_a_second_hand_is_found_and_the_first_returns(model, width, between):
    parts = [*paragraphs(100, range(5)), *paragraphs(103, range(5)), *paragraphs(100, range(5, 10))]
    text = between.join(textwrap.fill(part, width) for part in parts)
    found = avgraph.segment(text, model=model)
    assert [" ".join(text[start:end].split()) for start, end, _ in found.paragraphs] == parts
    assert [paragraph.author for paragraph in found.paragraphs] == [1] * 5 + [2] * 5 + [1] * 5
    assert found.changes == [int(chance > 0.5) for chance in found.probabilities]
    assert not any(avgraph.segment("\n".join(paragraphs(100, range(10))), model=model).changes)


@pytest.mark.parametrize("text", ["", "One line.", "Two\n\nlines."])
def test_a_text_too_short_to_divide(text, tmp_path):
    found = avgraph.segment(text, html=tmp_path / "page.html")
    assert (sum(found.changes), found.warnings[0][:9]) == (0, "Too short")


def test_segment_writes_pans_solutions_and_a_page(tmp_path, cli, model, look):
    lines = [*paragraphs(100, range(4)), "> A quotation", *paragraphs(103, range(4)), "Yes"]
    write_files(tmp_path, {"problem-7.txt": "\n".join(lines) + "\n"})
    cli("segment", "-i", tmp_path, "-o", tmp_path / "out", "--model", model)
    changes = json.loads((tmp_path / "out/solution-problem-7.json").read_text())["changes"]
    assert (len(changes), sum(changes), sum(changes[3:5])) == (9, 1, 1)
    arguments = tmp_path / "problem-7.txt", "--model", model, "--html", tmp_path / "g.html"
    assert json.loads(cli("segment", *arguments, "--json").out)["changes"] == changes
    page = look(tmp_path / "g.html")
    shown = " ".join(lines).replace("> A quotation", "[3 words left out: quoted or forwarded mail]")
    assert " ".join(page.locator(".text").all_text_contents()).split() == shown.split()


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
