"""A file's name, and a reader's doubt about the file, as each answer shows them."""

import json
import sys

import pytest
from samples import write, write_files

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no such names")
NAME = "a\nVerdict\x1b[2J\u202e.html"


@pytest.fixture
def case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = f'<article><p>{write(0, 5)}</p></article><div id="comments"><p>{write(3)}</p></div>'
    known = {f"known/{a}/{n}.txt": write(a, n) for a in range(2) for n in range(2)}
    write_files(tmp_path, known | {f"new/0/{NAME}": page, "plain.txt": write(0, 6)})


@pytest.mark.usefixtures("case")
def test_a_name_steers_neither_the_terminal_nor_the_page(cli, tmp_path):
    printed = cli("attribute", "--candidates", "known", f"new/0/{NAME}", "--html", "a.html")
    shown = printed.out + printed.err
    assert "\nVerdict" not in shown
    assert not {"\x1b", "\u202e"} & {*shown, *(tmp_path / "a.html").read_text("utf-8")}


@pytest.mark.usefixtures("case")
def test_a_doubt_about_a_candidates_text_is_in_the_answer(cli):
    printed = cli(
        "attribute", "--candidates", "known", "--candidates", "new", "plain.txt", "--json"
    )
    assert "damaged_text" in json.dumps(json.loads(printed.out))


@pytest.mark.usefixtures("case")
def test_a_grouping_has_the_doubt_and_keeps_the_name_on_one_line(cli, tmp_path):
    (tmp_path / "new/0" / NAME).rename(tmp_path / "known/0" / NAME)
    printed = cli("cluster", "known")
    assert "were not read" in " ".join(printed.out.split())
    assert "\nVerdict\\x1b[2J\\u202e.html\n" not in printed.out
