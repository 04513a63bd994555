"""Fold a text to ASCII and split it as the Penn Treebank does, keeping each token's place.

There are two treatments. `paper` follows the paper: `<nl>` is a token. `plain` also takes
typesetting away: line breaks, underscores, and the styles of quotes, dashes and ellipses.
"""

import re
import unicodedata
from functools import cache
from itertools import accumulate, compress, count
from operator import not_
from typing import Literal

import numpy as np
from unidecode import unidecode

from avgraph.lang.tokens import Split

Treatment = Literal["paper", "plain"]

PLACEHOLDER = r"<[A-Za-z][A-Za-z0-9_]{0,40}>"
_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Messrs|Dr|Prof|St|Jr|Sr|Rev|Hon|Gen|Col|Capt|Lt|Gov|Sen|Rep|Inc|Corp|Co|Ltd|vs|etc"
)


def _pattern(hyphen: str, marks: str) -> re.Pattern[str]:
    clitic = r"(?i:'(?:s|m|d|ll|re|ve)|n't)(?![A-Za-z0-9])"
    return re.compile(
        rf"""(?=\S)(
        [a-z]{{2,}}+(?=[ ,])(?<!cannot)(?<!gonna)(?<!wanna)(?<!gotta)  # most words, at once
        | {PLACEHOLDER}
        | (?<=[A-Za-z0-9.>]){clitic}
        | (?<![A-Za-z])(?:[A-Za-z]\.){{2,8}}(?!\.\.)    # U.S.
        | (?:{_ABBREVIATIONS}|[B-HJ-Z])\.(?!\.\.)
        | (?i:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))
        | [A-Za-z0-9]
          (?>(?: [A-MO-Za-mo-z0-9]++
            | (?!{clitic})[Nn]
            | (?:{hyphen}|(?!{clitic})'|&)(?=[A-Za-z0-9])  # well-known, o'clock, AT&T
            | (?<=[0-9])[.,:/](?=[0-9])                 # 1,000.5
          )*)  # Python 3.11.2 gets a possessive group wrong, and an atomic one right
        | {marks}
        )""",
        re.VERBOSE,
    )


_PATTERNS = {
    "paper": _pattern("-", r"\.{2,} | -{2,} | `` | '' | [!-~]"),
    # A line may be wrapped after a hyphen, or within a spaced ellipsis.
    "plain": _pattern(r"-\s*+", r"""\.(?>(?:\s*+\.)+) | -+ | ["'`]+ | [!-~]"""),
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_QUOTES = dict.fromkeys("«»„‟〝〞＂", '"') | dict.fromkeys("‹›‚´", "'")
_LOOSE_CLITIC = re.compile(
    r" (?<=[^\W_] )(?=['’](?:s|m|d|ll|re|ve)(?![\w'’/]))"
    r"| (?<=n )(?=['’]t(?![\w'’]| (?:is|was|were|will|would)\b))"  # "don 't", but "when 't was"
)
_OPENS_AFTER = frozenset("([{")


def tokenize(text: str, treatment: Treatment = "paper") -> Split:
    plain = treatment == "plain"
    if plain:
        text = _blank(text)
    foreign = set() if text.isascii() else set(_NOT_ASCII.findall(text))
    folded = _NOT_ASCII.sub(lambda match: _fold(match[0], plain), text) if foreign else text
    parts = _PATTERNS[treatment].split(folded)  # gaps and words, in turn
    words, bounds = parts[1::2], list(accumulate(map(len, parts)))
    starts, ends = bounds[:-1:2], bounds[1::2]
    for place in compress(count(), map(not_, map(str.isalnum, words))):
        word = words[place]
        if word in ",.":
            continue
        if word == '"' or (plain and word[0] in "\"'`" and word[-1] in "\"'`"):
            words[place] = "``" if _opens(folded, starts[place], ends[place]) else "''"
        elif plain:
            words[place] = _without_typesetting(word)
    if words and any(len(_fold(character, plain)) != 1 for character in foreign):
        starts, ends = _unfold(text, plain, starts, ends)
    return Split(words, starts, ends)


def _blank(text: str) -> str:
    """Turn `<nl>`, and underscores outside placeholders, into spaces that keep every offset.

    The space in `swan 's` becomes a word joiner, which folds to nothing.
    """
    if " '" in text or " ’" in text:
        text = _LOOSE_CLITIC.sub("\u2060", text)
    if "_" not in text and "<nl>" not in text:
        return text
    return re.sub(
        rf"(<nl>|_)|{PLACEHOLDER}",
        lambda match: " " * len(match[1]) if match[1] else match[0],
        text,
    )


@cache
def _fold(character: str, plain: bool) -> str:
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):  # accents and invisible marks stay inside their word
        return ""
    if plain and character in "–―−":
        return "--"
    folded = " " if category == "Cs" else _QUOTES.get(character) or unidecode(character)
    return folded or ("" if category.startswith("L") else " ")


def _opens(folded: str, start: int, end: int) -> bool:
    before = folded[start - 1] if start else " "
    if before == "-":  # a dash may lead into a quotation, or break one off
        return folded[end : end + 1].isalnum()
    return before.isspace() or before in _OPENS_AFTER or folded.endswith("<nl>", 0, start)


def _without_typesetting(word: str) -> str:
    if word[0] == "-":
        return "--"
    return "..." if word[0] == "." and len(word) > 1 else "".join(word.split())


def _unfold(
    text: str, plain: bool, starts: list[int], ends: list[int]
) -> tuple[list[int], list[int]]:
    """Carry offsets from the folded text back to the original."""
    widths = np.ones(len(text), dtype=np.int64)
    for match in _NOT_ASCII.finditer(text):
        widths[match.start()] = len(_fold(match[0], plain))
    origins = np.arange(len(text)).repeat(widths)  # of each folded character
    # Going on to the next visible character takes a decomposed accent along.
    following = np.append(origins, len(text))[widths.cumsum()]
    return origins[starts].tolist(), following[origins[np.subtract(ends, 1)]].tolist()


def single_line(text: str) -> str:
    """Return the text in ASCII, with single spaces and no line breaks."""
    return " ".join(_NOT_ASCII.sub(lambda match: _fold(match[0], True), _blank(text)).split())
