"""Which language a text is in."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, BeforeValidator

from avgraph.base.errors import AvgraphError
from avgraph.lang.langid import load_langid
from avgraph.lang.names import NAMES

ENGLISH = "en"
_WITHOUT_SPACES = frozenset(["zh", "ja", "th", "lo", "km", "my", "bo", "dz"])
LEAST_SHARE, LEAST_BYTES = 0.25, 120  # of a text's words; a shorter stretch proves nothing
PIECE_BYTES, MOST_PIECES = 60, 32
# Both are log-likelihood ratios for one piece.
SWITCH = 20  # by this much a second language must beat the first
FOREIGN = 15  # by this much, on average, another language must beat English

_PLACEHOLDER = re.compile(r"<\w{1,40}>")
_IDENTIFIER = re.compile(r"\b[^\W_]*+_\w*")
_SIGNS = re.compile("[\x80-\xbf\u2000-\u2bff\ud800-\uf8ff\ufe00-\ufe0f\ufff0-\U0010ffff]")
_ONLY_LETTERS = bytes(b if b > 127 or chr(b).isalpha() or chr(b) == "'" else 32 for b in range(256))


class NoLanguage(AvgraphError):
    """No one model can read these texts."""


def language_name(code: str) -> str:
    return NAMES.get(code, code)


def checked_code(code: str) -> str:
    if code not in NAMES:
        raise NoLanguage(f"{code} is no language's code. Give one of two letters, such as de.")
    if code in _WITHOUT_SPACES:
        raise NoLanguage(
            f"{language_name(code)} is written without spaces, which avgraph needs to find words."
        )
    return code


def _valid(code: str) -> str:
    try:
        return checked_code(code)
    except NoLanguage as error:
        raise ValueError(str(error).rstrip(".")) from None


def _norwegian(value: object) -> object:
    return "no" if value is False else value  # YAML reads it as a truth value


LanguageCode = Annotated[str, BeforeValidator(_norwegian), AfterValidator(_valid)]


def languages_in(text: str) -> list[str]:
    """Return the languages that surely make up a good part of a text, the main one first."""
    words = _words(text)
    if len(words) < LEAST_BYTES:
        return []
    langid = load_langid()
    scores = langid.log_likelihoods(_pieces(words))
    found = []
    for part in sorted(_by_language(scores), key=len, reverse=True):
        share = len(part) / len(scores)
        if share >= LEAST_SHARE and share * len(words) >= LEAST_BYTES:
            found.append(_sure_language(part.mean(axis=0), langid.codes))
    return [code for code in dict.fromkeys(found) if code]


def _words(text: str) -> bytes:
    """Leave only the words, in small letters: digits and marks would vote for languages too."""
    text = _PLACEHOLDER.sub(" ", text).lower()
    if "_" in text:
        text = _IDENTIFIER.sub(" ", text)
    if not text.isascii():
        text = _SIGNS.sub(" ", unicodedata.normalize("NFC", text).replace("’", "'"))
    return b" ".join(text.encode().translate(_ONLY_LETTERS).split())


def _pieces(words: bytes) -> np.ndarray:
    """Return [pieces, bytes], spread evenly over the text."""
    count = len(words) // PIECE_BYTES
    width = len(words) // count
    pieces = np.frombuffer(words, np.uint8, count * width).reshape(count, width)
    taken = min(count, MOST_PIECES)
    return pieces[(2 * np.arange(taken) + 1) * count // (2 * taken)]


def _by_language(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Part the pieces that a second language fits far better from the rest."""
    first = scores.sum(axis=0).argmax()
    gains = np.maximum(scores - scores[:, first, None] - SWITCH, 0)
    switched = gains[:, gains.sum(axis=0).argmax()] > 0
    return scores[~switched], scores[switched]


def _sure_language(scores: np.ndarray, codes: list[str]) -> str | None:
    """Code, names and jargon fit no language well, and must not pass for a foreign one."""
    best = scores.argmax()
    lead = scores[best] - scores[codes.index(ENGLISH)]
    return codes[best] if codes[best] == ENGLISH or lead >= FOREIGN else None


def language_of_case(texts: Iterable[str]) -> str | None:
    """Return the one language of all the texts, or None if none of them shows one."""
    codes = list(dict.fromkeys(code for text in texts for code in languages_in(text)))
    if len(codes) > 1:
        raise NoLanguage(
            f"The texts are in {' and '.join(map(language_name, codes[:3]))}, and style does not "
            "compare across languages. Use texts in one language, or if they are, give --language."
        )
    return checked_code(codes[0]) if codes else None


def main_language(texts: Iterable[str]) -> str:
    """Return the language of most of a collection."""
    codes = [code for text in texts for code in languages_in(text[:5000])[:1]]
    return checked_code(max(sorted(set(codes)), key=codes.count, default=ENGLISH))
