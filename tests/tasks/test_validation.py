import json
import re
import subprocess
import sys

import numpy as np
import pytest
from samples import documents, write, write_files, write_jsonl
from scipy import stats
from sklearn.metrics import roc_auc_score

import avgraph
from avgraph.tasks.router import Router

FIRST = 100  # the model was trained on none of these authors
MEASURES = ("auc", "cllr", "cllr_min", "decided", "false_same", "false_different")


def writers(count=8, texts=4, first=FIRST):
    return {f"w{a}": [write(a, n) for n in range(texts)] for a in range(first, first + count)}


def author_of(corpus):
    return {text: name for name, texts in corpus.items() for text in texts}


@pytest.fixture
def asked(monkeypatch):
    """Each case that is judged, with the names of the reference's writers at that time."""
    seen = []

    def verify_all(router, cases):
        (scorer,) = router.scorers.values()
        names = {text.author for text in scorer.reference.labels} if scorer.reference else set()
        for case in cases:
            seen.append((case, names))
            yield router.verify(case)

    monkeypatch.setattr(Router, "verify_all", verify_all)
    return seen


def test_the_figures_are_those_of_verifys_own_verdicts(model, asked):
    corpus = writers()
    reference = [write(author) for author in range(200, 215)]
    found = avgraph.validate(corpus, model=model, reference=reference, known_texts=2)
    verifier = avgraph.Verifier.load(model)
    author = author_of(corpus)
    cases = [case for case, _ in asked]
    router = Router(verifier._choice, avgraph.api.as_documents(reference))
    verdicts = list(map(router.verify, cases))
    assert verdicts[0] == verifier.verify(*cases[0], reference=reference)
    same = np.array([author[case.known[0]] == author[case.questioned] for case in cases])
    names = np.array([verdict.verdict for verdict in verdicts])
    ratios = 10 ** np.array([verdict.log10_lr for verdict in verdicts])
    cost = np.log2(1 + 1 / ratios[same]).mean() + np.log2(1 + ratios[~same]).mean()
    assert (found.cases, found.writers, found.known_texts) == (2 * same.sum(), 8, 2)
    assert found.auc == pytest.approx(roc_auc_score(same, ratios))
    assert found.cllr == pytest.approx(cost / 2)
    assert found.cllr_min <= found.cllr < 1
    assert found.decided == pytest.approx(np.mean(names != "inconclusive"))
    assert found.false_same == pytest.approx(np.mean(names[~same] == "same author"))
    assert found.false_different == pytest.approx(np.mean(names[same] == "different authors"))
    for name in MEASURES:
        low, high = found.intervals[name]
        assert low <= getattr(found, name) <= high
        assert low < high


def test_names_and_order_change_nothing(model):
    corpus = writers()
    renamed = {f"{-n}": texts[::-1] for n, texts in enumerate(reversed(corpus.values()))}
    first, second = (avgraph.validate(given, model=model) for given in (corpus, renamed))
    assert first.log10_lrs == second.log10_lrs
    assert first.intervals["cllr"] == pytest.approx(second.intervals["cllr"])


def test_writers_who_do_not_differ_show_no_use(model, tmp_path, cli):
    rows = [{"author": n % 10, "text": write(FIRST, n)} for n in range(40)]
    printed = cli("validate", write_jsonl(tmp_path / "c.jsonl", rows), "--model", model).out
    assert printed.startswith(("On these texts the model is of no use", "These texts do not show"))


def test_declined_cases_are_undecided_and_no_rate_is_certain(model):
    padding = "internationalization " * 15  # few tokens, but too long to be joined as messages
    corpus = {name: [f"Dear {padding}{name}", f"Bye {padding}{name}"] for name in "abcdefghij"}
    found = avgraph.validate(corpus, model=model)
    assert (found.declined, found.declined_codes) == (20, {"too_short": 20})
    assert (found.decided, found.auc, found.cllr) == pytest.approx((0, 0.5, 1))
    assert found.intervals["false_same"] == pytest.approx(stats.binomtest(0, 10).proportion_ci())


def test_drafts_make_no_cases(model, asked):
    drafts = {name: [text, text[:-200]] for name, (text,) in writers(texts=1).items()}
    with pytest.raises(
        avgraph.AvgraphError, match=r"at least 8 writers.* has 0.*copies count once"
    ):
        avgraph.validate(drafts, model=model)
    corpus = {name: [*texts, texts[0][:-200]] for name, texts in writers(texts=2).items()}
    assert "near_copies" in avgraph.validate(corpus, model=model).codes
    judged = {text for case, _ in asked for text in (*case.known, case.questioned)}
    assert judged == set(author_of(writers(texts=2)))


def test_a_prolific_writer_does_not_outweigh_the_rest(model):
    found = avgraph.validate(writers(7, 2) | writers(1, 30, first=300), model=model)
    assert found.cases == 2 * (7 + 5)


def test_true_cases_cross_sources_or_it_says_that_they_cannot(model, tmp_path, asked):
    rows = documents(8, 12, sentences=15, first_author=FIRST)
    for number, row in enumerate(rows):
        row["source"] = row["author"] + ("" if number % 12 else " second book")
    found = avgraph.validate(write_jsonl(tmp_path / "two.jsonl", rows), model=model)
    source = {row["text"]: row["source"] for row in rows}
    assert (found.writers, "one_source" in found.codes) == (8, False)
    assert all(source[text] != source[c.questioned] for c, _ in asked for text in c.known)
    with pytest.raises(avgraph.AvgraphError, match="from different sources, and the corpus has 7"):
        avgraph.validate(write_jsonl(tmp_path / "seven.jsonl", rows[1:]), model=model)
    rows = [row for row in rows if row["source"] == row["author"]]
    found = avgraph.validate(write_jsonl(tmp_path / "one.jsonl", rows), model=model)
    assert "one_source" in found.codes


@pytest.mark.parametrize("there", ["by name", "by name in capitals", "by their texts"])
def test_no_writer_is_in_the_reference_of_their_own_case(model, asked, there):
    corpus = writers(texts=3)
    other_texts = {name: texts[3:] for name, texts in writers(texts=6).items()}
    reference = {
        "by name": other_texts,
        "by name in capitals": {name.upper(): texts for name, texts in other_texts.items()},
        "by their texts": {f"alias {name}": texts for name, texts in corpus.items()},
    }[there]
    found = avgraph.validate(corpus, model=model, reference=reference)
    author = author_of(corpus)
    assert found.writers == 8
    for case, names in asked:
        present = {name.lower().removeprefix("alias ") for name in names}
        assert len(present) == 4
        assert present.isdisjoint([author[case.known[0]], author[case.questioned]])


@pytest.mark.parametrize("count", [1, 2])
def test_a_reference_of_the_same_few_writers_is_refused(model, count):
    with pytest.raises(avgraph.AvgraphError, match="cannot be their own reference"):
        avgraph.validate(writers(), model=model, reference=writers(count, 12 // count))


def test_too_few_writers_are_told_how_many_it_needs(tmp_path, cli):
    write_files(tmp_path, {f"{a}/{n}.txt": write(a, n) for a in range(3) for n in range(2)})
    assert re.search("at least 8 writers.* has 3", cli("validate", tmp_path, status=1).err)


def test_the_command_and_its_page_need_only_the_light_install(model, tmp_path, look):
    files = {f"{a}/{n}.txt": text for a, texts in writers().items() for n, text in enumerate(texts)}
    corpus = write_files(tmp_path / "corpus", files | {"w100/<i>notes.xyz": "?"})
    absent = ["scipy", "sklearn", "matplotlib", "polars", "pyarrow", "torch"]
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({absent}))\n"
        "from avgraph.cli.main import main; main()"
    )
    path = tmp_path / "page.html"
    arguments = ["validate", corpus, "--model", model, "--json", "--html", path, "--label", "<b>x"]
    found = json.loads(subprocess.check_output([sys.executable, "-c", program, *arguments]))
    assert set(found["intervals"]) == set(MEASURES) < set(found)
    page = look(path)
    for words in ("<b>x", "<i>notes.xyz", f"{found['cllr']:.3f}"):
        assert words in page.inner_text("body")
    for name, ratios in found["log10_lrs"].items():
        steps = re.findall(r"H([\d.]+)V([\d.]+)", page.locator(f"#{name}").get_attribute("d"))
        across, down = np.array(steps, float).T
        assert across / 150 - 2 == pytest.approx(ratios, abs=0.001)
        assert down[len(ratios) // 2 - 1] == 150
