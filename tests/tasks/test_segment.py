"""`segment`, with and without candidates, on made-up writers and with a model of their kind."""

import json
import textwrap
from types import SimpleNamespace

import numpy as np
import pytest
from samples import in_greek, write, write_files

import avgraph
from avgraph.evidence.sequence import log_odds
from avgraph.models.builtin import builtin_model
from avgraph.tasks import paragraphs as reading
from avgraph.tasks.changes import find_changes
from avgraph.text.sentences import sentence_spans

HOSTILE = "=1+1 <script>$x$ 北"
WRITERS = {"Ann": 100, HOSTILE: 103, "Cy": 106, "Di": 109}
KNOWN = {name: [write(author, 50 + n, 60) for n in range(3)] for name, author in WRITERS.items()}


def turns(*authors, each=6):
    return [write(a, 10 * turn + n, 12) for turn, a in enumerate(authors) for n in range(each)]


@pytest.fixture(scope="module")
def candidates(model):
    return avgraph.Candidates(KNOWN, model=model)


@pytest.mark.parametrize(("width", "between"), [(9999, "\n"), (70, "\n\n")])
def test_a_second_hand_is_found_and_the_first_returns(model, width, between):
    parts = turns(100, 103, 100)
    text = between.join(textwrap.fill(part, width) for part in parts)
    found = avgraph.segment(text, model=model)
    assert [" ".join(text[start:end].split()) for start, end, _ in found.paragraphs] == parts
    assert [paragraph.author for paragraph in found.paragraphs] == [1] * 6 + [2] * 6 + [1] * 6
    assert found.changes == [int(chance > 0.5) for chance in found.probabilities]


def test_one_writer_is_not_divided_unless_the_prior_says_so(model):
    text = "\n".join(turns(100, 100))
    assert not any(avgraph.segment(text, model=model).changes)
    priors = (1e-5, 1e-3, 0.05, 0.6, 0.999)
    expected = [sum(avgraph.segment(text, prior=p, model=model).probabilities) for p in priors]
    assert expected == sorted(set(expected))


@pytest.mark.parametrize(("prior", "cuts"), [(0.2, [1, 2, 3]), (0.5, [2, 3]), (0.9, [3])])
def test_a_threads_boundary_is_marked_from_halfway_between_a_half_and_the_prior(prior, cuts):
    fitted = SimpleNamespace(short_turns=lambda *_: log_odds(np.array([0.3, 0.4, 0.65, 0.75])))
    thread = SimpleNamespace(sizes=np.full(5, 30), measures={})
    assert find_changes(fitted, thread, prior).reported == cuts


@pytest.mark.parametrize("prior", ["0", "1", "-0.2", "50", "nan"])
def test_a_prior_is_a_chance(cli, prior):
    assert "between 0 and 1" in cli("segment", "any.txt", f"--prior={prior}", status=1).err


def test_a_text_without_breaks_is_cut_by_sentences(model):
    first, second = write(100, 0, 70), write(103, 0, 70)
    found = avgraph.segment(f"A Title\n\n{first} {second}", model=model)
    assert (found.unit, len(found.paragraphs), sum(found.changes)) == ("sentence", 141, 1)
    assert abs(found.changes.index(1) - 70) <= 8


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. J. Smith met Mrs. Day, i.e. his aunt.", "“Why?” he asked.", "“So!”", "It cost 3.50."],
        ["all in small letters.", "is it?", "yes"],
        ["Он ушёл…", "Она осталась."],
    ],
)
def test_sentences(sentences):
    text = " \n".join(sentences)
    assert [text[slice(*span)] for span in sentence_spans(text)] == sentences


def test_a_book_is_read_in_blocks_that_lose_no_boundary(monkeypatch):
    model = builtin_model()
    (tokens,) = model.language.annotate([write(100, 0, 120)])
    bounds = np.append(np.arange(30) * 31, len(tokens))
    whole = reading.Paragraphs(model, tokens, bounds, lambda vectors, _: vectors[:, :500])
    monkeypatch.setattr(reading, "BLOCK", 8)
    monkeypatch.setattr(reading, "MARGIN", 3)
    blocks = reading.Paragraphs(model, tokens, bounds, lambda vectors, _: vectors[:, :500])
    assert blocks.ratings == pytest.approx(whole.ratings, abs=0.01)
    for name in ("style_adjacent", "subject_adjacent", "sentence_length_gap"):
        assert blocks.measures[name] == pytest.approx(whole.measures[name], abs=0.05)


def test_a_quotation_counts_for_nobody(model):
    parts = turns(100, 103)
    plain = avgraph.segment("\n\n".join(parts), model=model)
    parts.insert(6, f"> {write(300)}")
    found = avgraph.segment("\n\n".join(parts), model=model)
    assert found.probabilities == pytest.approx(np.insert(plain.probabilities, 6, 0))
    assert found.codes == ["left_out"]


@pytest.mark.parametrize("text", ["", "One line.", "Two\n\nlines.", write(1, 0, 12)])
def test_a_text_too_short_to_divide_is_told_how_much_it_needs(text, tmp_path, candidates):
    for known in (None, candidates):
        found = avgraph.segment(text, candidates=known, html=tmp_path / "page.html")
        assert (sum(found.changes), found.codes) == (0, ["too_short"])
        assert "needs 200" in found.warnings[0]
    assert not any(paragraph.candidate for paragraph in found.paragraphs)


def test_each_passage_goes_to_its_candidate_or_to_nobody(candidates):
    found = avgraph.segment("\n".join(turns(100, 106, 300, 100)), candidates=candidates)
    assert [p.candidate for p in found.paragraphs] == np.repeat(
        ["Ann", "Cy", None, "Ann"], 6
    ).tolist()
    assert [turn.author for turn in found.turns()] == [1, 2, 3, 1]
    assert np.median([paragraph.probability for paragraph in found.paragraphs]) > 0.7
    assert np.sum(list(found.chances.values()), axis=0) == pytest.approx(1)
    assert not found.warnings


def test_the_candidates_names_and_order_change_nothing(model, candidates):
    text = "\n".join(turns(100, 106))
    renamed = {f"z{name[::-1]}": KNOWN[name] for name in reversed(KNOWN)}
    first, second = (
        avgraph.segment(text, candidates=c, model=model) for c in (candidates, renamed)
    )
    assert second.chances["znnA"] == first.chances["Ann"]


def test_what_cannot_be_compared_is_named(model, candidates):
    text = "\n".join(turns(100, 106))
    scant = KNOWN | {"Ed": [write(112, 0, 10)], "Flo": ["Hello."]}
    found = avgraph.segment(text, candidates=scant, model=model)
    warning = found.warnings[found.codes.index("little_text")]
    assert all(part in warning for part in ("needs 1,000", "Ed (", "Flo (0)"))
    assert avgraph.segment(in_greek(text), candidates=candidates).codes == ["language"]


def test_attribute_notices_several_hands(candidates):
    answer = candidates.attribute("\n".join(turns(100, 106, 100)))
    assert answer.codes[0] == "several_hands"
    assert all(part in answer.warnings[0] for part in ("Ann", "Cy", "avgraph segment"))
    assert candidates.attribute("\n".join(turns(100, 100, 100))).codes == []


def test_the_command_its_json_and_its_pages(tmp_path, cli, model, look):
    lines = [*turns(100), "> A quotation", *turns(103), "Yes"]
    files = {f"known/{a}/{n}.txt": text for a in KNOWN for n, text in enumerate(KNOWN[a])}
    write_files(tmp_path, files | {"a.txt": "\n".join(lines) + "\n"})
    alone = "segment", tmp_path / "a.txt", "--model", model, "--html", tmp_path / "a.html"
    answer = json.loads(cli(*alone, "--json").out)
    assert answer["paragraphs"][0].keys() == {"start", "end", "author"}
    assert answer["changes"] == [0] * 5 + [1] + [0] * 7
    shown = " ".join(lines).replace("> A quotation", "[3 words left out: quoted or forwarded mail]")
    page = look(tmp_path / "a.html")
    assert " ".join(page.locator(".text").all_text_contents()).split() == shown.split()
    named = *alone, "--candidates", tmp_path / "known"
    last = json.loads(cli(*named, "--json").out)["paragraphs"][-1]
    assert (last["author"], last["candidate"], last["probability"] > 0.5) == (2, HOSTILE, True)
    page = look(tmp_path / "a.html")
    assert HOSTILE in page.inner_text(".answer")
    assert page.locator("h3").last.inner_text().endswith("paragraphs 7 to 14")
    assert page.locator("img").count() == 1
    assert "no candidate is often taken" in page.inner_text("body")


def test_the_page_of_many_attributions_opens_with_a_table(tmp_path, cli, look):
    files = {f"known/{a}/{n}.txt": write(a, n) for a in range(3) for n in range(3)}
    write_files(tmp_path, files | {"q/a.txt": write(1, 9), "q/b.txt": write(2, 9), "q/c.txt": "Hi"})
    page = tmp_path / "a.html"
    cli("attribute", "--candidates", tmp_path / "known", tmp_path / "q", "--html", page)
    page = look(page)
    assert page.locator(".answer").count() == 1
    findings = page.locator("table").first.locator("td b").all_text_contents()
    assert findings == ["1", "2", "no answer"]
