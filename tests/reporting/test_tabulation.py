import csv
import io
import shutil
import subprocess

import polars as pl
import pytest
from markdown_it import MarkdownIt
from markupsafe import escape

from avgraph.reporting.tabulation import Number, Table

NAMES = ["$PUNCT", "PRP$", "<script>", "=1+1", "50%_&", "[a|b]", "*\\end{x}^~#", "Zoë 北"]
TABLE = Table(
    "t", "50% of $_", ["Name", "Score"], [[name, Number(1.234, deviation=0.5)] for name in NAMES]
)


def test_the_spread_is_the_sample_deviation_in_percent():
    assert str(Number.over_seeds(pl.Series([0.5, 0.6, 0.7]))) == "60.00 ± 10.00"
    assert str(Number.over_seeds(pl.Series([0.5]))) == "50.00"


def test_csv_has_numbers_and_no_formulas():
    header, *rows = csv.reader(io.StringIO(TABLE.csv()))
    assert header == ["Name", "Score", "Score sd"]
    assert rows == [["'=1+1" if name == "=1+1" else name, "1.23", "0.50"] for name in NAMES]


def test_a_collapsed_run_is_marked_in_each_form_and_control_characters_go():
    table = Table("t", "", ["Name", "Score"], [["a\x1b[2J\0", Number(59.44, collapsed=1)]])
    assert table.csv() == "Name,Score,Score collapsed\na[2J,59.44,1\n"
    assert "59.44†" in table.markdown()
    assert all(
        part in table.latex() for part in (r"59.44$^\dagger$", r"\toprule", r"\label{tab:t}")
    )


def test_the_best_cell_and_a_published_score_are_in_each_form():
    table = Table("t", "", ["Score"], [[Number(70, best=True, published=60.09)], [Number(59)]])
    assert table.csv() == "Score,Score best,Score published\n70.00,1,60.09\n59.00,,\n"
    assert "| **70.00 (60.09)** |\n| 59.00 |" in table.markdown()
    assert r"\textbf{70.00 (60.09)}" in table.latex()


def test_markdown_shows_every_name_as_it_is():
    page = MarkdownIt().enable("table").render(TABLE.markdown())
    assert [name for name in NAMES if f"<td>{escape(name)}</td>" in page] == NAMES


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize("name", ["t", "paper"])
def test_latex_compiles_alone_and_within_a_paper(tmp_path, name):
    TABLE.write(tmp_path)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\begin{document}\input{t}\typeout{went on}\end{document}"
    )
    log = subprocess.check_output(
        ["pdflatex", "-halt-on-error", name], cwd=tmp_path, text=True, stdin=subprocess.DEVNULL
    )
    assert "1 page" in log
    assert ("went on" in log) == (name == "paper")
