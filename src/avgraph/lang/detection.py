"""Which language a text is in, by Compact Language Detector 2."""

import re
from collections.abc import Iterable
from typing import Annotated

import pycld2
from pydantic import AfterValidator, BeforeValidator

from avgraph.base.errors import AvgraphError

ENGLISH = "en"
_TODAYS_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh"}
_NAMES = {
    _TODAYS_CODES.get(code, code): name.title().replace("_", " ")
    for name, code in reversed(pycld2.LANGUAGES)
    if len(_TODAYS_CODES.get(code, code)) == 2 and code not in ("un", "xx")
}
_WITHOUT_SPACES = frozenset(["zh", "ja", "th", "lo", "km", "my", "bo", "dz"])
_UNREADABLE = re.compile(
    r"[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]|<\w{1,40}>"
)
LEAST_SHARE, LEAST_BYTES = 25, 120  # percent of a text; a shorter stretch proves nothing


class NoLanguage(AvgraphError):
    """No one model can read these texts."""


def language_name(code: str) -> str:
    return _NAMES.get(code, code)


def checked_code(code: str) -> str:
    if code not in _NAMES:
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
    sure, size, found = pycld2.detect(_UNREADABLE.sub(" ", text), isPlainText=True)
    codes = (
        _TODAYS_CODES.get(code, code)
        for _, code, share, _ in found
        if sure and share >= LEAST_SHARE and share * size >= 100 * LEAST_BYTES
    )
    return [code for code in codes if code in _NAMES]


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
