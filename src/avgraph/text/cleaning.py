"""A text's limits, its clean form and its id."""

import hashlib
import re
import unicodedata

from avgraph.base.errors import AvgraphError
from avgraph.text.prose import Prose

MOST_CHARACTERS = 10_000_000
_NOT_CHARACTERS = re.compile("[\ud800-\udfff]")  # JSON can hold half an emoji
# Controls and marks of direction, by which a name could pass for another on a page.
_STEERING = re.compile(
    r"[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)


def text_id(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def fingerprint(text: str) -> str:
    """Return one id for a text however it is typeset."""
    plain = unicodedata.normalize("NFKC", text.replace("<nl>", " ")).casefold()
    return text_id("".join(re.findall(r"[^\W_]+", plain)))


def too_long(where: object) -> AvgraphError:
    return AvgraphError(
        f"{where}: the text is over the limit of 10 million characters. Use a part of it."
    )


def clean_text(text: object, where: object) -> str:
    """Drop what only records how a text was saved: line endings, marks and outer space."""
    if not isinstance(text, str):
        raise AvgraphError(f"{where}: a text must be a string, not {type(text).__name__}.")
    if len(text) > MOST_CHARACTERS:
        raise too_long(where)
    if isinstance(text, Prose):  # it is clean, and its cuts must keep their places
        return text
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").strip()
    return text if text.isascii() else _NOT_CHARACTERS.sub("\ufffd", text)


def without_steering(text: str) -> str:
    return _STEERING.sub("", text)


def clean_label(label: object, where: str) -> str | None:
    """Return an id, author, type or source as text, so that 007 and 7 differ. Blank is None."""
    if isinstance(label, list | dict | bytes):
        raise AvgraphError(f"{where}: expected one name, but found {str(label)[:60]}.")
    if label is None or label != label:  # the second is a spreadsheet's NaN
        return None
    name = without_steering(clean_text(str(label), where))
    return " ".join(unicodedata.normalize("NFC", name).split()) or None
