"""Bytes become text."""

import chardet

from avgraph.base.errors import AvgraphError
from avgraph.text.cleaning import clean_text
from avgraph.text.mending import without_mojibake
from avgraph.text.prose import Prose

# On Western text these tie with Windows-1252, and would win: ½ would be read as œ.
_RARE = [f"iso8859-{part}" for part in (3, 4, 10, 14, 15, 16)] + ["hp-roman8"]


def decode(data: bytes, where: object) -> str:
    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=_RARE
    )["encoding"]
    if encoding is None:
        raise AvgraphError(f"{where} is not text, or is damaged. Save it as UTF-8.")
    return data.decode(encoding, "replace")


def read_plain(data: bytes, where: object) -> Prose:
    return Prose(without_mojibake(clean_text(decode(data, where), where)))
