"""Split text of any script at spaces and marks. Accents stay, and each token keeps its place."""

import re
import unicodedata
from functools import lru_cache

from avgraph.lang.tokens import Split

# Python's \w leaves out combining accents and vowel signs, and the invisible marks within words.
_JOINING = "\u00ad\u200c\u200d\u2060"
_SIGNS = (
    "\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
)
_WORD = (
    rf"[^\W_](?>(?:[^\W_]++|[{_SIGNS}{_JOINING}]"
    r"|[-‐‑](?:[ \t]*\n\s*)?(?=[^\W_])|(?<=\d)[.,:](?=\d))*)"
)
_QUOTES, _DASHES = "\"'`´«»‹›„‟“”‚‛‘’ʼ", "-‐‑‒–—―−"
_TOKEN = re.compile(rf"<[A-Za-z]\w{{0,40}}>|{_WORD}|\.(?>(?:\s*+\.)+)|[{_DASHES}]+|[^\s\w]")


def tokenize(text: str, typesetting: bool) -> Split:
    """One edition's «speech» is another's „speech“ or — speech, so those marks are typesetting."""
    split = Split([], [], [])
    for found in _TOKEN.finditer(text.replace("ʼ", "'")):  # Unicode calls that one a letter
        word = _form(found[0])
        if word and (typesetting or word not in ('"', "--", "<nl>")):
            split.words.append(word)
            split.starts.append(found.start())
            split.ends.append(found.end())
    return split


@lru_cache(maxsize=100_000)
def _form(token: str) -> str:
    if token[0] in _QUOTES + _DASHES:
        return '"' if token[0] in _QUOTES else "--"
    if unicodedata.category(token[0])[0] in "CM":
        return ""
    whole = re.sub(rf"[\s{_JOINING}]", "", unicodedata.normalize("NFKC", token))
    return "..." if whole.startswith("..") else re.sub("[‐‑]", "-", whole)
