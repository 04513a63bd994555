import json
import re
import textwrap
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from samples import verdicts, write
from sklearn.metrics import roc_auc_score

from avgraph import AvgraphError, Verifier
from avgraph.lang.english.language import English
from avgraph.models.verifier_files import load_verifier
from avgraph.tasks.sides import NO_FEATURES, REPETITIVE

FRENCH = (
    "Le matin, il est sorti de la maison pour aller au marché avec sa sœur. Il a acheté du pain, "
    "des pommes et un peu de fromage, car on attendait des amis pour le soir. "
)
GREEK = "Το πρωί βγήκε από το σπίτι για να πάει στην αγορά με την αδελφή του και αγόρασε ψωμί. "
RUSSIAN = "Утром он вышел из дома и пошёл на рынок вместе с сестрой, чтобы купить хлеба и яблок. "


def chat(author, number):
    """An author's grammar in another kind of text, with habits that the whole kind shares."""
    return write(author, number).replace(".", " lol :) you know...").replace(" the ", " that ")


@pytest.fixture(scope="module")
def verifier(model):
    return Verifier.load(model)


def cases(text, authors=range(100, 140)):
    return [((text(a, 0),), text(a + other, 1)) for a in authors for other in (0, 1)]


def answers(model, pairs, reference=()):
    return np.array([verdict.probability for verdict in verdicts(model, pairs, reference)])


def test_unseen_authors_are_told_apart_within_the_bounds(model):
    found = answers(load_verifier(model), cases(write))
    same = (np.arange(len(found)) % 2 == 0)[found != 0.5]
    found = found[found != 0.5]
    assert len(found) >= 40
    assert roc_auc_score(same, found) > 0.9
    assert found[same].mean() > 0.7 > 0.3 > found[~same].mean()
    assert np.abs(found - 0.5).max() < 24 / 25 - 0.5  # 24 authors bear out no more than 24 to 1


def test_a_pair_scores_alike_alone_in_a_batch_and_swapped(model, verifier):
    pairs = cases(write, range(100, 104))
    swapped = [verifier.verify(b, a).probability for (a,), b in pairs]
    assert answers(load_verifier(model), pairs) == pytest.approx(swapped, abs=1e-9)


def test_typesetting_is_not_style(verifier):
    known, text = write(100), write(100, 1) + '\n"The well-known café--it\'s there."'
    forms = [
        text.replace('\n"', " “").replace('"', "”").replace("'", "’").replace("--", " — "),
        textwrap.fill(text, 30),
        text.replace(" ", " \u00a0"),
        text.replace("\n", "<nl>"),
        unicodedata.normalize("NFD", text),
    ]
    expected = verifier.verify(known, text)
    assert expected.log10_lr != 0
    assert [verifier.verify(known, form) for form in forms] == [expected] * 5


def test_short_texts_give_weaker_ratios_and_several_known_texts_all_count(verifier):
    def strength(sentences):
        pairs = cases(lambda a, n: write(a, n, sentences), range(100, 115))
        return np.mean([abs(verifier.verify(*pair).log10_lr) for pair in pairs])

    assert strength(4) < 0.8 * strength(40)
    known, questioned = [write(100, n) for n in range(3)], write(100, 9)
    together = verifier.verify(known, questioned)
    assert together == verifier.verify(known[::-1], questioned)
    assert together.log10_lr not in [verifier.verify(text, questioned).log10_lr for text in known]
    padded = verifier.verify([*known, known[0], ""], questioned)
    assert (padded.log10_lr, padded.codes) == (together.log10_lr, ["skipped_texts", "near_copies"])


def test_drafts_of_a_known_text_count_once(verifier):
    known = write(100)
    words = known.split()
    drafts = [" ".join(w for n, w in enumerate(words) if n % every) for every in (12, 20, 40)]
    alone = verifier.verify(known, write(100, 1))
    beside = verifier.verify([*drafts, known], write(100, 1))
    assert (beside.log10_lr, beside.codes) == (alone.log10_lr, ["near_copies", *alone.codes])


@pytest.mark.parametrize("text", ["", "😀" * 50, "Word", "Five words are too few"])
def test_too_short(verifier, text):
    for verdict in (verifier.verify(text, write(1)), verifier.verify(write(1), text)):
        assert (verdict.verdict, verdict.probability, verdict.log10_lr) == ("too short", 0.5, 0)


@pytest.mark.parametrize(
    "text", [FRENCH * 5, GREEK * 5, RUSSIAN * 5, "the 12 345 6789 " * 30, "word " * 90]
)
def test_other_languages_get_no_verdict(verifier, text):
    verdict = verifier.verify(text, text + ".")
    assert (verdict.verdict, verdict.probability) == ("inconclusive", 0.5)
    assert "for English" in verdict.warnings[0]


def test_a_text_that_looks_foreign_is_declined_even_within_the_domain(model, monkeypatch):
    monkeypatch.setattr(English, "recognises", lambda self, tokens: False)
    for verdict in verdicts(load_verifier(model), cases(write, range(100, 104))):
        assert (verdict.verdict, verdict.probability) == ("inconclusive", 0.5)
        assert "language" in verdict.codes


def test_a_text_with_no_known_feature_gets_one_half(model):
    empty = load_verifier(model)
    empty.encoder.counts.scale[:] = 0
    (verdict,) = verdicts(empty, [((write(1),), write(2))])
    assert (verdict.probability, verdict.warnings) == (0.5, [NO_FEATURES])


def test_copied_passages_get_a_warning(verifier):
    for questioned, keep_all in ((write(100), False), (write(101) + " " + write(100)[:700], True)):
        verdict = verifier.verify(write(100), questioned, keep_all=keep_all)
        assert "overlap" in " ".join(verdict.warnings)
        assert (verdict.verdict, verdict.probability) == ("inconclusive", 0.5)


@pytest.mark.parametrize("sentences", [40, 1500])
def test_a_passage_on_both_sides_is_left_out_however_long_the_rest(verifier, sentences):
    notice = (
        "(This copy may be lent, printed or passed on without charge, provided that these lines "
        "stay with it and that nobody alters a word of them.)"
    )
    known, questioned = write(100, 0, sentences), write(101, 0, sentences)
    clean = verifier.verify(known, questioned)
    marked = verifier.verify(f"{notice}\n\n{known}", f"{questioned}\n\n{textwrap.fill(notice)}")
    assert marked.log10_lr == pytest.approx(clean.log10_lr)
    assert marked.left_out == {"passage on both sides": 52}


def test_a_quoted_colleague_is_left_out_unless_all_is_kept(verifier):
    reply = f"{write(100, 1, 15)}\n\n-----Original Message-----\n{write(101, 1, 80)}"
    own, whole = (verifier.verify(write(101), reply, keep_all=keep) for keep in (False, True))
    assert own.log10_lr == verifier.verify(write(101), write(100, 1, 15)).log10_lr < 0
    assert (whole.log10_lr > 0, whole.left_out) == (True, {})
    assert own.left_out == {"quoted or forwarded mail": 2 + len(write(101, 1, 80).split())}


def test_one_sentence_repeated_gets_no_verdict(verifier):
    verdict = verifier.verify(write(1), "It was not old, but it was very quiet. " * 400)
    assert (verdict.probability, verdict.warnings) == (0.5, [REPETITIVE])


def test_another_kind_of_text_is_doubted_until_reference_texts_are_given(model):
    loaded, pairs = load_verifier(model), cases(chat)
    compared = [verdict for verdict in verdicts(loaded, pairs) if "overlap" not in verdict.codes]
    assert len(compared) >= 60
    for verdict in compared:
        assert "--reference" in verdict.warnings[0]
        assert "--model builtin" in verdict.warnings[0]
        assert verdict.verdict == "inconclusive"
        assert (verdict.probability, verdict.codes[0]) == (0.5, "outside_domain")
    reference = [chat(author, 0) for author in range(200, 240)]
    found = answers(loaded, pairs, reference)
    assert roc_auc_score(np.arange(len(found)) % 2 == 0, found) > 0.8
    assert found[1::2].mean() < 0.4 < 0.5 < found[::2].mean()
    assert list(found) == list(answers(loaded, pairs, reference[::-1]))


def test_a_reference_that_is_too_small_or_of_the_wrong_kind(verifier):
    with pytest.raises(AvgraphError, match="needs 10"):
        verifier.verify(write(1), write(2), reference=[write(3)])
    shouting = [
        write(a).replace(".", "!!! oh my; indeed").replace(" a ", " this ") for a in range(30)
    ]
    alone = verifier.verify(write(100, 0), write(100, 1))
    beside = verifier.verify(write(100, 0), write(100, 1), reference=shouting)
    assert (beside.log10_lr, beside.codes) == (alone.log10_lr, ["unlike_reference", *alone.codes])


def test_a_cases_own_text_is_no_reference_for_it(verifier):
    reference = [write(author) for author in range(200, 230)]
    clean = verifier.verify(write(1), write(2), reference=reference)
    held = verifier.verify(write(1), write(2), reference=[*reference, textwrap.fill(write(2))])
    assert held.log10_lr == pytest.approx(clean.log10_lr, abs=1e-4)
    assert held.codes == ["near_copies", *clean.codes]


def test_a_novel_is_judged_in_pieces(verifier):
    assert verifier.verify(write(100, 0, 6000), write(100, 1)).probability > 0.5
    assert verifier.verify(write(100, 0, 6000), write(101, 1, 3000)).probability < 0.5


def test_the_model_holds_no_training_text_and_no_author(model):
    saved = (model / "model.json").read_text()
    assert sorted(path.name for path in model.iterdir()) == ["model.json", "weights.safetensors"]
    assert not re.search(r"author\d", saved)
    views = json.loads(saved)["verifier"]["encoders"][0]["views"]
    assert max(len(name.split()) for view in views for name in view["features"]) <= 4


@pytest.mark.parametrize(("bound", "is_reached"), [(0.01, True), (50, False)])
def test_a_ratio_past_its_bound_is_worded_as_a_limit(model, bound, is_reached):
    trained = load_verifier(model)
    alone = trained.backend.alone.model_copy(update={"lowest": -bound, "highest": bound})
    verifier = Verifier(
        replace(trained, backend=trained.backend.model_copy(update={"alone": alone}))
    )
    case = [write(100, number) for number in range(3)], write(101)
    verdict = verifier.verify(*case)
    assert (verdict.log10_bound, verdict.at_bound) == (-bound, is_reached)
    assert ("at least" in verdict.in_words()) == is_reached
    assert ("The ratio reached its bound" in verifier.explain(*case)) == is_reached
