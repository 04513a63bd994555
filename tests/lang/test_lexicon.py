from samples import write

from avgraph.lang.language import LanguageRecord
from avgraph.lang.lexicon import Lexicon
from avgraph.lang.registry import open_language
from avgraph.models.builtin import builtin_model


def tags(language, text):
    return " ".join(next(language.annotate([text])).tags)


def test_classes_come_from_the_list_the_capitals_and_the_endings():
    lexicon = Lexicon(words={"DT": "the", "NN": "rose"}, endings={"VBG": "-ing", "NN": "-"})
    language = open_language(LanguageRecord(code="en", tagger=lexicon))
    assert tags(language, "Rose saw The Rose, Zorba glorping 12.") == (
        "NN NN DT NNP $PUNCT NNP VBG CD $PUNCT"
    )


def test_names_and_one_writers_own_words_are_not_learnt():
    texts = [f"{write(n)} I met Mary and the {'quince' if n else 'zebra'}." for n in range(5)]
    lexicon = Lexicon.learn(open_language().annotate(texts), "abcde")
    words = " ".join(lexicon.words.values()).split()
    assert {"quince", "met", "the"} <= set(words)
    assert not {"mary", "zebra"} & set(words)


def test_the_built_in_classes_of_a_plain_sentence():
    assert tags(builtin_model().language, "She didn't quickly give Zorba the heavy flurbers.") == (
        "PRP VBD RB RB VB NNP DT JJ NNS $PUNCT"
    )
