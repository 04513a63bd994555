"""The verifier's features in plain words."""

import math

from avgraph.base.errors import counted
from avgraph.lang.labels import LABELS
from avgraph.lang.language import Language


def habit_name(language: Language, view: str, feature: str) -> str:
    def part(symbol: str) -> str:
        word, _, tag = symbol.rpartition("/")
        return language.describe(word if word and tag in LABELS else symbol)

    parts = feature.split(" ")
    if view != "punctuation" or len(parts) == 1:
        return " + ".join(map(part, parts))
    if len(parts) == 2:
        return f"a sentence of {_lengths(parts[1])}"
    first, link, last = parts
    if link == "gap":
        return f"{part(first)} {_lengths(last)} after the last mark"
    if link == "then":
        return f"{part(first)} with {part(last)} as the next mark"
    return " + ".join(map(part, (last, first) if link == "after" else (first, last)))


def _lengths(length_class: str) -> str:
    least, beyond = (math.ceil(2 ** ((int(length_class) + step) / 2)) for step in (0, 1))
    return f"{least} to {beyond - 1} tokens" if beyond > least + 1 else counted(least, "token")
