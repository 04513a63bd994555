"""Words that typesetting or a PDF has broken.

word_list.txt is the built-in English model's common words. In any language, a text's own words
count too.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from avgraph.text.prose import DAMAGED, Cut

_SOFT_HYPHEN = re.compile(r"[\u00ad¬][ \t]*\n\s*|\u00ad")
_BREAK = re.compile(r"\b([^\W\d_]{1,40}+) ?[-‐][ \t]*\n[ \t\f]*([^\W\d_]{1,40}+)")
_LOST = "\0\ufffd\ufffe"
_LIGATURES = ("fi", "ff", "fl", "ffi", "ffl", "ti", "tt", "ft", "Th")
_WITH_LOST_LETTERS = re.compile(rf"(?<![\w{_LOST}])[^\W\d_]{{0,30}}+[{_LOST}][\w{_LOST}]*+")
_RUN_TOGETHER = re.compile(
    r"(?<!\S)(?!www\.)(?=\S{0,200}?[a-z]{14})[A-Za-z,.;:'’\"“”()!?-]{35,}+(?!\S)"
)
# UTF-8 as it looks in Windows-1252: the marks of punctuation, and the accented Latin letters.
_CONTINUATION = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_MOJIBAKE = re.compile(f"â[€\x80]{_CONTINUATION}|[ÂÃÅ]{_CONTINUATION}")
_SURE_MOJIBAKE = re.compile(f"â[€\x80]{_CONTINUATION}|[a-z]Ã{_CONTINUATION}")


@cache
def common_words() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("word_list.txt").read_text("utf-8").split())


def _words_beside(text: str, faults: re.Pattern[str]) -> set[str]:
    return {*re.findall(r"\w+(?:-\w+)?", faults.sub(" ", text).lower()), *common_words()}


def with_whole_words(text: str) -> str:
    """Join the words that are divided at a line's end. A compound keeps its hyphen."""
    if "\u00ad" in text or "¬" in text:
        text = _SOFT_HYPHEN.sub("", text)
    if not re.search(r"[-‐][ \t]*\n", text):
        return text
    known = _words_beside(text, _BREAK)

    def judged(found: re.Match[str]) -> bool | None:
        """Tell whether it is one word, if the words that are known can."""
        a, b = found[1].lower(), found[2]
        if not b.islower() or f"{a}-{b}" in known:
            return False
        return True if a + b in known else False if {a, b} <= known else None

    # Most programs wrap lines only at the hyphens that are there. Does this one add its own?
    breaks = [(judged(found), {found[1].lower(), found[2]}) for found in _BREAK.finditer(text)]
    sure = sum(one_word is True and not halves <= known for one_word, halves in breaks)
    unknown = sum(one_word is None for one_word, _ in breaks)
    if sure <= len(breaks) / 10 and unknown < max(5, 0.7 * len(breaks)):
        return text
    return _BREAK.sub(lambda x: x[0] if judged(x) is False else x[1] + x[2], text)


def without_mojibake(text: str) -> str:
    """Turn `donâ€™t` back. Some program, or one bad byte, had UTF-8 taken for Windows-1252."""

    def mended(found: re.Match[str]) -> str:
        codes = (ord(x) if x <= "\xff" else ord(x.encode("cp1252")) for x in found[0])
        return bytes(codes).decode()

    is_garbled = ("â" in text or "Ã" in text) and _SURE_MOJIBAKE.search(text)
    return _MOJIBAKE.sub(mended, text) if is_garbled else text


def with_ligatures(text: str) -> str:
    """Put back the fi, ff or fl that a PDF's font has no letters for, where one makes a word."""
    if not any(mark in text for mark in _LOST):
        return text
    known = _words_beside(text, _WITH_LOST_LETTERS)

    def mended(found: re.Match[str]) -> str:
        first, *rest = re.split(f"[{_LOST}]", found[0])
        for guess in product(_LIGATURES, repeat=len(rest)) if len(rest) < 3 else ():
            word = first + "".join(map("".join, zip(guess, rest, strict=True)))
            if word.lower() in known and len(found[0]) > 1:
                return word
        return "\ufffd".join([first, *rest])

    return _WITH_LOST_LETTERS.sub(mended, text)


def damage(text: str) -> Iterator[Cut]:
    """Find words with lost letters, and lines whose spaces are lost."""
    for faults in (_WITH_LOST_LETTERS, _RUN_TOGETHER):
        found = (fault for fault in faults.finditer(text) if len(fault[0]) > 1)
        yield from (Cut(*fault.span(), DAMAGED) for fault in found)
