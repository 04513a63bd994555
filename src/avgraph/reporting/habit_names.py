"""The verifier's features in plain words."""

import math

from avgraph.errors import counted
from avgraph.labels import LABELS

_TAGS = {
    **{
        "CC": "conjunction",
        "CD": "number",
        "DT": "determiner",
        "EX": "there",
        "FW": "foreign word",
    },
    **{"IN": "preposition", "JJ": "adjective", "JJR": "comparative", "JJS": "superlative"},
    **{"LS": "list mark", "MD": "modal verb", "NN": "noun", "NNS": "plural noun", "NNP": "name"},
    **{"NNPS": "plural name", "PDT": "predeterminer", "POS": "possessive ending", "PRP": "pronoun"},
    **{"PRP$": "possessive", "RB": "adverb", "RBR": "comparative adverb", "RP": "particle"},
    **{
        "RBS": "superlative adverb",
        "SYM": "symbol",
        "TO": "to",
        "UH": "interjection",
        "VB": "verb",
    },
    **{"VBD": "past verb", "VBG": "-ing verb", "VBN": "past participle", "VBP": "present verb"},
    **{"VBZ": "verb in -s", "WDT": "wh-determiner", "WP": "wh-pronoun", "WP$": "whose"},
    **{"WRB": "wh-adverb", "$PUNCT": "punctuation", "$OTHER": "other word"},
}
_MARKS = {"``": "opening quote", "''": "closing quote", "--": "dash"}


def habit_name(view: str, feature: str) -> str:
    parts = feature.split(" ")
    if view != "punctuation" or len(parts) == 1:
        return " + ".join(map(_part, parts))
    if len(parts) == 2:
        return f"a sentence of {_lengths(parts[1])}"
    first, link, last = parts
    if link == "gap":
        return f"{_part(first)} {_lengths(last)} after the last mark"
    if link == "then":
        return f"{_part(first)} with {_part(last)} as the next mark"
    return " + ".join(map(_part, (last, first) if link == "after" else (first, last)))


def _part(part: str) -> str:
    word, _, tag = part.rpartition("/")
    if part in _TAGS:
        return _TAGS[part]
    word = word if word and tag in LABELS else part
    return _MARKS.get(word, f"“{word}”")


def _lengths(length_class: str) -> str:
    least, beyond = (math.ceil(2 ** ((int(length_class) + step) / 2)) for step in (0, 1))
    return f"{least} to {beyond - 1} tokens" if beyond > least + 1 else counted(least, "token")
