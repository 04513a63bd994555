"""The docs' links and worked examples hold. test_installation.py runs the tutorial."""

import os
import re
import subprocess
import sys

import pytest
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


def test_the_other_questions_get_the_answers_shown(tmp_path):
    script = "".join(blocks("docs/questions.md", "sh"))
    variables = os.environ | {"PATH": f"{os.path.dirname(sys.executable)}:{os.defpath}"}
    printed = subprocess.check_output(
        ["bash", "-ec", script], cwd=tmp_path, env=variables, text=True
    )
    promised = blocks("docs/questions.md", "text")
    assert len(promised) == 5
    assert [answer for answer in promised if answer not in printed] == []
    assert "--reference" not in printed
