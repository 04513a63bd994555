import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from avgraph.corpus.layouts import read_texts
from avgraph.lang.detection import checked_code, languages_in
from avgraph.lang.langid import load_langid

TEXTS = {
    "en": "ok so i went over there last nite n nobody was home lol, dunno what shes doing but ill "
    "try again tmrw after work if the bus isnt late again like it always is",
    "cs": "Ráno šel se sestrou přes most, protože chtěli na trhu koupit jablka. Řekla, že brzy "
    "začne pršet, ale on ji neposlouchal a zastavoval se před každou výlohou.",
    "sk": "Ráno išiel so sestrou cez most, pretože chceli na trhu kúpiť jablká. Povedala, že "
    "čoskoro začne pršať, ale on ju nepočúval a zastavoval sa pred každým výkladom.",
    "es": "Por la mañana cruzó el puente con su hermana, porque querían comprar manzanas en el "
    "mercado. Ella dijo que iba a llover muy pronto, pero él no le hizo caso.",
    "gl": "Pola mañá cruzou a ponte coa súa irmá, porque querían mercar unhas mazás na feira. Ela "
    "dixo que ía chover moi axiña, pero el non lle fixo caso e seguiu o seu camiño.",
    "no": "Om morgenen gikk han over broen sammen med søsteren sin, fordi de ville kjøpe epler på "
    "torget. Hun sa at det snart kom til å bli regn, men han hørte ikke etter.",
}


@pytest.mark.parametrize("code", TEXTS)
def test_close_languages_are_told_apart_in_capitals_too(code):
    assert languages_in(TEXTS[code]) == languages_in(TEXTS[code].upper()) == [code]
    assert languages_in(TEXTS[code][:60]) == []


def test_a_second_language_counts_from_a_quarter_of_the_text():
    english, spanish = TEXTS["en"] + " ", TEXTS["es"] + " "
    assert languages_in(english * 3 + spanish * 2) == ["en", "es"]
    assert languages_in(english * 200 + spanish * 300) == ["es", "en"]
    assert languages_in(english * 9 + spanish) == ["en"]


def test_numbers_marks_and_placeholders_have_no_language():
    assert languages_in("12,5 — «…» <person_1> 😀 max_row_len \ud800 " * 50) == []


@given(st.text(st.characters(codec=None), max_size=20), st.integers(1, 60))
def test_any_text_gets_languages_that_have_names(text, repeats):
    assert all(re.fullmatch("[a-z]{2}", code) for code in languages_in(text * repeats))


def test_a_language_that_is_not_detected_can_be_named():
    assert [checked_code(code) for code in ("so", "yo", "uz")] == ["so", "yo", "uz"]


def test_the_scores_are_py3langids_own():
    theirs, ours = LanguageIdentifier.from_pickled_model(MODEL_FILE), load_langid()
    codes = ["en", "cs", "gl", "zh"]
    for data in [random.Random(0).randbytes(500), *(text.encode() for text in TEXTS.values())]:
        expected = theirs.instance2fv(data) @ theirs.nb_ptc
        (found,) = ours.log_likelihoods(np.frombuffer(data, np.uint8)[None])
        assert [found[ours.codes.index(code)] for code in codes] == pytest.approx(
            [expected[theirs.nb_classes.index(code)] for code in codes], rel=1e-4
        )


@pytest.mark.parametrize(
    ("name", "code"),
    [("kinds/chat", "en"), ("open/commits", "en"), ("languages/cs", "cs"), ("languages/pt", "pt")],
)
def test_real_texts_get_their_one_language(name, code, data):
    texts = [document.text for document in read_texts(data / f"{name}.jsonl.xz").documents]
    found = [languages_in(text) for text in texts[:300]]
    assert found == [[code]] * 300
