import json
import lzma
import re
import tarfile
import textwrap
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest
from samples import documents, in_greek, write, write_files

import avgraph
from avgraph.corpus.development import SOURCES
from avgraph.corpus.layouts import read_problems
from avgraph.corpus.pan import read_truth
from avgraph.corpus.records import Document
from avgraph.lang.learnt.classes import learn_classes
from avgraph.lang.learnt.tokenizer import tokenize
from avgraph.models.builtin import FOLDERS, builtin_model
from avgraph.training.languages import train_languages
from avgraph.training.settings import VerifierSettings

GERMAN = (
    "Am Morgen ging er mit seiner Schwester über die Brücke, denn sie wollten auf dem Markt Äpfel "
    "kaufen. »Es wird bald regnen«, sagte sie, »und dann ist's zu spät.« Er aber hörte nicht auf "
    "sie und blieb vor jedem Fenster stehen, bis die ersten Tropfen fielen."
)
MORE_GERMAN = (
    "Als der Abend kam, saßen die Nachbarn vor dem Haus und sprachen von der Ernte. Niemand wußte, "
    "ob das Wetter halten würde, doch der alte Müller meinte, man müsse nur Geduld haben."
)
CHINESE = "早上他和妹妹一起走过桥去市场买苹果，可是天很快就下雨了，他们只好站在窗前等着。" * 4


def test_accents_and_scripts_survive_and_offsets_slice_the_text():
    text = unicodedata.normalize("NFD", "L’été—déjà? Ёлка, πρωί… well-\nknown किताब 1,5")
    words, starts, ends = tokenize(text, False)
    assert words == "L été déjà ? Ёлка , πρωί ... well-known किताब 1,5".split()
    assert unicodedata.normalize("NFC", text[starts[2] : ends[2]]) == "déjà"


def test_words_with_the_same_neighbours_get_one_class():
    texts = [tokenize(write(author), False).words for author in range(30)]
    lexicon = learn_classes(texts, range(30))
    ((the, opened, watched, name),) = lexicon.classes([["the", "opened", "watched", "Holmes"]])
    assert (the[0], opened, name) == ("F", watched, "NNP")
    assert opened != the


def test_quotation_marks_apostrophes_and_dialogue_dashes_are_typesetting():
    forms = [
        GERMAN.replace("»", "„").replace("«", "“").replace("'", "’"),
        GERMAN.replace("»", "— ").replace("«", "").replace("'", " '"),
        textwrap.fill(unicodedata.normalize("NFD", GERMAN), 30),
    ]
    expected, *found = avgraph.StyleEncoder(language="de").fit_transform([GERMAN, *forms])
    assert np.array(found) @ expected == pytest.approx([1] * 3)


@pytest.mark.parametrize(
    ("known", "questioned", "cause"),
    [
        (write(1), GERMAN, "English and German"),
        (write(1), f"{write(2, 0, 8)} {GERMAN}", "English and German"),
        (CHINESE, CHINESE[5:], "without spaces"),
        (in_greek(write(1)), in_greek(write(2)), "3,000 words or more"),
    ],
    ids=["two", "mixed", "Chinese", "Greek"],
)
def test_a_case_that_no_model_can_read_gets_its_cause(known, questioned, cause):
    verdict = avgraph.Verifier.builtin().verify(known, questioned)
    assert (verdict.verdict, verdict.probability, verdict.language) == ("inconclusive", 0.5, None)
    assert cause in verdict.warnings[0]
    assert cause in avgraph.Verifier.builtin().explain(known, questioned)


def test_the_option_overrules_detection_and_the_answer_names_its_model(tmp_path, cli):
    files = [
        write_files(tmp_path, {f"{n}.txt": x}) / f"{n}.txt"
        for n, x in enumerate([GERMAN, MORE_GERMAN])
    ]
    assert "built-in German model" in json.loads(cli("verify", *files, "--json").out)["model"]
    assert json.loads(cli("verify", *files, "--json", "--language", "fr").out)["language"] == "fr"
    assert "no language's code" in cli("verify", *files, "--language", "german", status=1).err
    assert "über" in {word for _, word in avgraph.text_graph(GERMAN).nodes(data="word")}


def test_another_language_is_learnt_from_the_reference_the_candidates_or_the_pile():
    def text(author, number=0):
        return in_greek(write(author, number))

    reference, verifier = (
        [text(author) for author in range(200, 230)],
        avgraph.Verifier.builtin("el"),
    )
    own, stranger = (
        verifier.verify([text(1), text(1, 1)], text(a, 2), reference=reference) for a in (1, 2)
    )
    assert (own.log10_lr > 0 > stranger.log10_lr, own.language) == (True, "el")
    known = {str(author): [text(author, n) for n in range(4)] for author in range(4)}
    assert avgraph.Candidates(known).attribute(text(2, 9)).author == "2"
    found = avgraph.cluster({f"{a}{n}": t for a, own in known.items() for n, t in enumerate(own)})
    assert found.clusters["00"] == found.clusters["01"] != found.clusters["20"]


def test_languages_share_a_calibration():
    def corpus(first):
        rows = enumerate(documents(8, 4, 20, first))
        return [Document(in_greek(r["text"]), "", r["author"], None, str(n)) for n, r in rows]

    settings = VerifierSettings(network_steps=0, folds=2, features=200, sittings=1)
    first, second = train_languages({"el": corpus(0), "ru": corpus(50)}, settings, 20, 0)
    assert first.backend.alone == second.backend.alone
    assert (first.language.code, first.record.alone.auc > 0.7) == ("el", True)


@pytest.mark.parametrize("code", sorted(FOLDERS.keys() - {"en"}))
def test_a_built_in_model_keeps_only_words_that_several_authors_share(code, data):
    users, model = defaultdict(set), builtin_model(code)
    for source in (source for source in SOURCES.values() if source.language == code):
        with lzma.open(data / f"{source.path}.jsonl.xz", "rt") as lines:
            for row in map(json.loads, lines):
                for word in set(tokenize(row["text"], False).words):
                    users[word.lower()].add(row["author"])
    words = " ".join(model.language.record().tagger.words.values()).split()
    words += model.encoder.counts.vocabulary.features["words"][1:]
    assert min(Counter({word: len(users[word]) for word in words}).values()) >= 3


def test_few_modern_columnists_are_called_one_writer(data, tmp_path):
    with tarfile.open(data / "pan14-train.tar.xz") as archive:
        archive.extractall(tmp_path, [m for m in archive if "sp_articles" in m.name], filter="data")
    folder = tmp_path / "pan14-train/sp_articles"
    truth, verifier = read_truth(folder / "truth.txt"), avgraph.Verifier.builtin()
    strangers = [p.case() for p in read_problems(folder).problems if not truth[p.id].same]
    verdicts = [verifier.verify(*case) for case in strangers]
    assert sum(verdict.verdict == "same author" for verdict in verdicts) <= 6  # of 50


def test_no_pattern_has_a_possessive_group_which_python_3_11_2_gets_wrong():
    sources = list(Path(avgraph.__file__).parent.rglob("*.py"))
    group = re.compile(r"(?<!\\)\)([*+?]|\{+[\d,]+\}+)\+")
    assert group.search("(?:ab)*+")
    assert [source.name for source in sources if group.search(source.read_text())] == []
