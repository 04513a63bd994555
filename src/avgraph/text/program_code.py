"""Program code among prose. Its look is its language's, and makes any two writers alike."""

import re
from collections.abc import Iterator
from itertools import groupby

from avgraph.text.lines import Line, pattern
from avgraph.text.prose import CODE, Cut

# Calls, subscripts, joined names, assignments and braces
_SYNTAX = re.compile(r"\w\((?!s\))|\w\[(?!\d+\])|[a-z\d]_[a-z]|[\w)\]] ?([+!<>=]?=|<-) ?\S|[{}]")
# Comments, and statements of plain words, which are code only beside other code
_COMPANY = pattern(
    r"""
    #|//|/?\*|"{3}|\W*$|(return|raise|import|break|continue|pass|else|try)\b|
    (if|elif|for|while|with|except|class) .*:$""",
    re.NOFLAG,
)
_WORD = re.compile(r"[^\W\d_]+(['’-][^\W\d_]+)*[.,;:?!]?")
_UNSPACED = re.compile(r"[\u3001-\u9fff\uff01-\uff5e]")  # Chinese and Japanese: a word a character
LONGEST_LINE = 120  # characters
MOST_WORDS = 0.8  # the share of a line's pieces that are plain words
LEAST_LINES = 4  # of sure code, in a listing


def code_cuts(lines: list[Line]) -> Iterator[Cut]:
    for fits, group in groupby((line for line in lines if line.text), _may_be_code):
        listing = list(group)
        if fits and sum(map(_is_code, listing)) >= LEAST_LINES:
            yield Cut(listing[0].start, listing[-1].end, CODE)


def _may_be_code(line: Line) -> bool:
    is_short = len(line.text) <= LONGEST_LINE
    return is_short and bool(_COMPANY.match(line.text) or _is_code(line))


def _is_code(line: Line) -> bool:
    if "://" in line.text or not _SYNTAX.search(line.text):
        return False
    pieces = _UNSPACED.sub(" word ", line.text).split()
    return sum(bool(_WORD.fullmatch(piece)) for piece in pieces) < MOST_WORDS * len(pieces)
