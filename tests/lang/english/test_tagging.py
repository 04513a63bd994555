import json
import random
import textwrap
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.tag import PerceptronTagger
from samples import EXAMPLE, write

from avgraph.lang.english.nltk_data import INAUGURAL, nltk_tagger, resource
from avgraph.lang.english.perceptron import Perceptron
from avgraph.lang.english.standard_tagger import load_perceptron
from avgraph.lang.english.tokenizer import tokenize
from avgraph.lang.labels import LABELS
from avgraph.lang.registry import open_language


def tag_text(text, treatment="paper"):
    return next(open_language(typesetting=treatment == "paper").annotate([text]))


def test_the_papers_example():
    tagged = tag_text(EXAMPLE)
    words = "<nl> i am a second year <course> student at <university> . i am interested ."
    assert tagged.words == words.split(" ")
    assert " ".join(tagged.tags) == "NN PRP VBP DT JJ NN FW NN IN NNP $PUNCT PRP VBP JJ $PUNCT"
    assert len(set(LABELS)) == 38


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Don’t, I can't; we'll", "Do n't , I ca n't ; we 'll"),
        ("rain—cold", "rain -- cold"),
        ("rain — cold", "rain -- cold"),
        ("hi<nl>there<addr1_FN>'s", "hi <nl> there <addr1_FN> 's"),
        ("Mr. O'Neil paid $1,000.50... in the U.S.", "Mr. O'Neil paid $ 1,000.50 ... in the U.S."),
        ('"A well-known café."', "`` A well-known cafe . ''"),
        ("? who", "? who"),
        ("😀😀", ""),
        ("good😀bad", "good bad"),
    ],
)
def test_treebank_conventions(text, tokens):
    assert tokenize(text).words == tokens.split()


def test_offsets_slice_the_original():
    text = "“‘Cafe\u0301,’ Æsop’s ﬁsh”” said…"
    tokens = tokenize(text)
    slices = [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert slices == ["“", "‘", "Cafe\u0301", ",", "’", "Æsop", "’s", "ﬁsh", "”", "”", "said", "…"]


@given(
    st.text(st.characters() | st.sampled_from("nt'-. <>_\n\"")), st.sampled_from(["paper", "plain"])
)
def test_any_text_gets_ordered_offsets_and_known_labels(text, treatment):
    tagged = tag_text(text, treatment)
    assert tagged.starts == sorted(tagged.starts)
    assert all(0 <= a < b <= len(text) for a, b in zip(tagged.starts, tagged.ends, strict=True))
    assert all(word.isascii() and word.split() == [word] for word in tagged.words)
    assert set(tagged.tags) <= set(LABELS)


def test_the_plain_treatment_ignores_typesetting():
    text = "She said, \"It's a well-known café--isn't it?\" He left... for good.\nSo it goes."
    forms = [
        "She said, “It’s a well-known café — isn’t it?” He left… for good. So it goes.",
        "She said, ‘It’s a well-known café – isn’t it?’ He left . . . for _good_. So it goes.",
        textwrap.fill(text, 23),
        text.replace("\n", "<nl>"),
        text.replace(" ", "\u00a0 "),
        unicodedata.normalize("NFD", text),
        text.replace("'", " '"),
    ]
    assert "well-\n" in forms[2]
    assert [tokenize(form, "plain").words for form in forms] == [tokenize(text, "plain").words] * 7


def test_a_space_stays_before_an_apostrophe_that_opens_a_word():
    for text in ("when 't was dark", "the letter 's' here", "he said 'some day'", "get 'em"):
        assert len(tokenize(text, "plain").words) >= len(text.split())
    words, starts, ends = tokenize("the swan 's neck", "plain")
    assert (words[2], starts[2], ends[2]) == ("'s", 9, 11)


def same_tags(ours, theirs, texts):
    found = [[ours.tags[number] for number in tags] for tags in ours.tag(texts)]
    return found == [[tag for _, tag in theirs.tag(words)] for words in texts]


def test_tags_are_nltks_on_speeches_and_on_noise():
    speeches = sorted(resource(INAUGURAL).glob("19*.txt"))[::4]
    texts = [tokenize(speech.read_text("utf-8")).words for speech in speeches]
    noise = random.Random(0).choices([*texts[0], "1999", "7th", "-x", "a-b", "Zzyzx"], k=3000)
    assert same_tags(load_perceptron(), nltk_tagger(), [*texts, [], ["one"], noise])


def test_tags_are_nltks_on_a_whole_corpus(data):
    with (data / "crossgenre/small.jsonl").open() as lines:
        texts = [tokenize(json.loads(line)["text"]).words for line in lines]
    assert same_tags(load_perceptron(), nltk_tagger(), texts)


@pytest.mark.parametrize(
    ("a", "b", "winner"), [((100, 200), (300, 0), "A"), ((0, 300), (300, 0), "B")]
)
def test_ties_fall_as_nltks_floats_do(a, b, winner):
    """0.1 + 0.2 is more than 0.3 in floating point. A true tie goes to the later tag."""
    features, weights = ["bias", "i word x"], np.array([(0, 0), *zip(a, b, strict=True)], np.int32)
    floats = {
        f: dict(zip("AB", row / 1000, strict=True))
        for f, row in zip(features, weights[1:], strict=True)
    }
    theirs = PerceptronTagger.decode_json_obj((floats, {}, ["A", "B"]))
    assert theirs.tag(["x"]) == [("x", winner)]
    assert same_tags(Perceptron(features, weights, {}, ["A", "B"]), theirs, [["x"]])


def test_a_texts_tags_do_not_depend_on_its_neighbours():
    texts = [write(n, sentences=3) for n in range(5)] + ["", "Zzyzx"]
    assert list(open_language(typesetting=True).annotate(texts)) == list(map(tag_text, texts))
