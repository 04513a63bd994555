import re

import pytest
from samples import write

from avgraph.benchmark.traps import sprung
from avgraph.corpus.records import Case
from avgraph.lang.detection import languages_in

CASE = Case((write(0, 0, 40), write(0, 1, 40)), write(1, 0, 40))


def test_habits_of_typing():
    case = Case(("Don't go, Ann!",), "Well—no.")
    assert sprung("lower_case", case) == (("don't go, ann!",), "well—no.")
    known, questioned = sprung("no_marks", case)
    assert (known[0].split(), questioned.split()) == (["Dont", "go", "Ann"], ["Well", "no"])


def test_drafts_lack_a_fifth_of_the_sentences():
    text = " ".join(f"Line {number} ends." for number in range(20))
    (first, *drafts), questioned = sprung("drafts", Case((text, "Another."), "Asked."))
    assert (first, questioned, len(set(drafts))) == (text, "Asked.", 2)
    assert [draft.count("ends.") for draft in drafts] == [16, 16]


@pytest.mark.parametrize("trap", ["code", "german"])
def test_each_text_gets_a_passage_of_its_own(trap):
    known, questioned = sprung(trap, CASE)
    assert known == sprung(trap, Case(CASE.known, "Another text.")).known
    passages = []
    for before, after in zip((*CASE.known, CASE.questioned), (*known, questioned), strict=True):
        (passage,) = [part for part in re.split(r"\n\n+", after) if part.strip() not in before]
        passages.append(passage)
        if trap == "german":
            assert languages_in(passage) == ["de"]
            assert len(passage) / len(after) == pytest.approx(1 / 7, abs=0.04)
        else:
            assert 790 < len(passage) < 880
    assert len(set(passages)) == 3
