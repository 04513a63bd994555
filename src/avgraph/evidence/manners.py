"""The plain habits of two paragraphs in a row, which count where each is too short for a style."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import log

import numpy as np

from avgraph.evidence.boundaries import Columns
from avgraph.evidence.quality import word_length
from avgraph.lang.labels import SENTENCE_ENDS
from avgraph.lang.tokens import Tokens

_CURLY, _STRAIGHT = re.compile("[’“”]"), re.compile("['\"]")


def manner_measures(paragraphs: Sequence[Tokens]) -> Columns:
    traits = list(map(_traits, paragraphs))
    columns = {}
    for name in traits[0]:
        values = np.array([own[name] for own in traits], float)
        columns[f"{name}_before"] = values[:-1]
        columns[f"{name}_after"] = values[1:]
        columns[f"{name}_gap"] = abs(np.diff(values))
    marks = list(pairwise(map(_marks, paragraphs)))
    columns["marks_shared"] = np.sqrt([len(a & b) for a, b in marks])
    columns["marks_apart"] = np.sqrt([len(a ^ b) for a, b in marks])
    return columns | _keyboards([tokens.text for tokens in paragraphs])


def _traits(tokens: Tokens) -> dict[str, float]:
    words, count = tokens.words, len(tokens)
    ends = [place for place, word in enumerate(words[:-1]) if word in SENTENCE_ENDS]
    return {
        "word_length": log(word_length(tokens)),
        "sentence_length": log(count / (len(ends) + 1)),
        "first_sentence": log(ends[0] + 1 if ends else count),
        "capitals": (len(tokens.capitals) / count) ** 0.5,
        "marks": (sum(not word[0].isalnum() for word in words) / count) ** 0.5,
        "commas": (words.count(",") / count) ** 0.5,
        "question": "?" in words,
        "digits": any(word[0].isdigit() for word in words),
        "small_opening": tokens.text[0].islower(),
        "open_ending": tokens.text[-1].isalnum(),
    }


def _marks(tokens: Tokens) -> set[str]:
    """Return the runs of marks that a paragraph has, but for those that all have."""
    runs = groupby(tokens.words, lambda word: word[0].isalnum() or word[-1].isalnum())
    return {"".join(run) for is_word, run in runs if not is_word} - {".", ","}


def _keyboards(texts: Sequence[str]) -> Columns:
    """Phones curl quotation marks. It counts only where a text has both kinds."""
    kinds = np.array([bool(_CURLY.search(t)) - bool(_STRAIGHT.search(t)) for t in texts])
    has_both = float(kinds.min() < 0 < kinds.max())
    agreement = kinds[:-1] * kinds[1:]
    return {
        "keyboards": np.full(len(agreement), has_both),
        "keyboards_agree": has_both * (agreement > 0),
        "keyboards_differ": has_both * (agreement < 0),
    }
