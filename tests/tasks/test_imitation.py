import random
import re

import numpy as np
import pytest
from samples import verdicts, write

from avgraph import Verifier
from avgraph.corpus.altered import write_altered
from avgraph.corpus.layouts import read_answered
from avgraph.models.builtin import builtin_model


def patchwork(texts):
    """A new text made of the known ones' sentences, none long enough to count as a passage."""
    sentences = re.findall(r"\w[^.?!]+.", " ".join(texts))
    return " ".join(random.Random(0).sample(sentences, 40))


def test_a_text_of_the_known_texts_phrases_gets_no_same_author_and_the_page_shows_them(
    model, tmp_path, look
):
    known, verifier = [write(103, n) for n in range(3)], Verifier.load(model)
    assert verifier.verify(known, write(103, 9)).verdict == "same author"
    verdict = verifier.verify(known, patchwork(known))
    assert (verdict.verdict, verdict.codes) == ("inconclusive", ["too_close"])
    (tmp_path / "page.html").write_text(verifier.explain(known, patchwork(known)))
    page = look(tmp_path / "page.html")
    phrases = re.findall("“(.+?)”", page.locator("p.example").first.inner_text())
    assert len(" ".join(phrases).split()) >= 100
    assert all(phrase in patchwork(known) for phrase in phrases)
    assert "returns to a subject" in page.inner_text("body")


@pytest.mark.slow
def test_imitations_of_writers_whom_the_guard_has_not_met(data, tmp_path):
    write_altered(data / "machine", tmp_path / "fitted", tmp_path)
    problems = read_answered(tmp_path / "imitated")
    found = verdicts(builtin_model(), [problem.case() for problem in problems])
    called_same = np.array([verdict.verdict == "same author" for verdict in found])
    is_own = np.array([problem.same for problem in problems])
    assert called_same[~is_own].mean() <= 0.15 < called_same[is_own].mean()
