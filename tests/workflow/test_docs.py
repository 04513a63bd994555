"""The docs' links and worked examples hold. test_installation.py runs the tutorial."""

import os
import re
import subprocess
import sys

import pytest
from Bio import Phylo
from samples import write_files
from workflows import ROOT, blocks

PAGES = [ROOT / "README.md", ROOT / "results/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def run_examples(page, folder):
    script = "".join(blocks(page, "sh"))
    variables = os.environ | {"PATH": f"{os.path.dirname(sys.executable)}:{os.defpath}"}
    return subprocess.check_output(["bash", "-ec", script], cwd=folder, env=variables, text=True)


def test_the_other_questions_get_the_answers_shown(tmp_path):
    printed = run_examples("docs/questions.md", tmp_path)
    promised = blocks("docs/questions.md", "text")
    assert len(promised) == 5
    assert [answer for answer in promised if answer not in printed] == []
    assert "--reference" not in printed


def test_the_scholars_example_gets_the_answers_shown(tmp_path):
    printed = run_examples("docs/scholars.md", tmp_path)
    promised = blocks("docs/scholars.md", "text")
    assert promised
    assert [answer for answer in promised if answer not in printed] == []
    tree = Phylo.read(tmp_path / "style/consensus.nwk", "newick")
    for president in ("Arthur", "Buchanan", "Grant", "Hayes", "Johnson", "Lincoln"):
        own = [leaf for leaf in tree.get_terminals() if leaf.name.startswith(president)]
        assert tree.is_monophyletic(own).confidence == 100


def test_a_table_is_written_from_its_results_and_stays_without_them(tmp_path):
    rows = "corpus,method,auc,auc low,auc high,decided,failure\n"
    rows += "a|b,x,0.9,0.8,0.95,0.25,\nc,y,0.7,,,0.5,\nd,x,,,,,Too few.\n"
    absent = "<!-- absent.csv: auc -->\nKept\n<!-- end -->\n"
    opening = "<!-- found.csv method=x: corpus auc decided -->\n"
    write_files(tmp_path, {"found.csv": rows, "a.md": f"{opening}Old\n<!-- end -->\n{absent}"})
    subprocess.run(
        [sys.executable, ROOT / "docs/write_tables.py", "a.md"], cwd=tmp_path, check=True
    )
    assert (tmp_path / "a.md").read_text() == (
        f"{opening}\n| Corpus | AUC | Decided |\n| --- | --- | --- |\n"
        "| a\\|b | 0.9 [0.8, 0.95] | 25.0% |\n\n- No answers from `x` for d: Too few.\n\n"
        f"<!-- end -->\n{absent}"
    )
