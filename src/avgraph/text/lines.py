"""A text's lines and paragraphs, with their places."""

import re
from itertools import groupby
from typing import NamedTuple


class Line(NamedTuple):
    start: int
    end: int
    text: str  # without the space around it
    indent: int
    number: int


def lines_of(text: str) -> list[Line]:
    found, start = [], 0
    # <nl> is PAN's line break. Its stand-in has the same length.
    text = text.replace("<nl>", "   \n").replace("\u00a0", " ").replace("\u202f", " ")
    for number, raw in enumerate(text.split("\n")):
        margin = raw[: len(raw) - len(raw.lstrip())].replace("\f", "")
        end = start + len(raw.rstrip())
        found.append(Line(start, end, raw.strip(), len(margin.expandtabs(4)), number))
        start += len(raw) + 1
    return found


def paragraphs_of(lines: list[Line]) -> list[list[Line]]:
    """Divide at blank lines. In a text whose lines are not wrapped, each is a paragraph."""
    groups = [list(group) for filled, group in groupby(lines, lambda x: bool(x.text)) if filled]
    return [
        part
        for group in groups
        for part in ([[line] for line in group] if _unwrapped(group) else [group])
    ]


def _unwrapped(group: list[Line]) -> bool:
    return any(len(line.text) > 200 for line in group)


def joined(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines)


def pattern(source: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    """Compile alternatives that are written over several lines."""
    return re.compile(re.sub(r"\n\s*", "", source), flags)
