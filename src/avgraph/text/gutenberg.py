"""What Project Gutenberg adds to a book: its header, licence, credits and transcribers' notes."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from avgraph.text.lines import Line, joined, paragraphs_of, pattern
from avgraph.text.prose import FOOTER, Cut

_START = pattern(r"\*{3} ?start of (the|this) project gutenberg|\*end\*? ?the small print")
_END = pattern(r"(\*{3} ?)?(the )?end of (the |this )?project gutenberg")
_CREDIT = pattern(r"""
    \W{0,3}((this )?(e-?text|e-?book|file|text|book|edition|html version) (was |is |has been )?)?
    (produced|prepared|transcribed|scanned|digiti[sz]ed|typed|proofread|created) (by|from|for|at)\b|
    credits:|.*(project gutenberg|distributed proofread|https?://|internet archive)""")
_NOTE = pattern(r"[\W_]{0,80}(original )?transcriber(['’]?s|s['’])? (note|change|correction)s?\b")
_BRACKETED = pattern(r"\[(illustration|transcriber['’]?s['’]? note)[^\[\]]{0,3000}\]")
LONGEST_NOTES = 5000  # characters, of the list of corrections that ends a book


def gutenberg_cuts(text: str, lines: list[Line]) -> Iterator[Cut]:
    if "[" in text:
        yield from (Cut(*found.span(), FOOTER) for found in _BRACKETED.finditer(text))
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return
    reached = 0
    for book in _books(lines):
        if not (paragraphs := paragraphs_of(book)):
            continue
        yield Cut(reached, book[0].start, FOOTER)
        reached = book[-1].end
        for paragraph in _additions(paragraphs):
            yield Cut(paragraph[0].start, paragraph[-1].end, FOOTER)
    if reached:
        yield Cut(reached, len(text), FOOTER)


def _books(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield what stands between the marks. A file may hold several books, or lack either mark."""
    starts = [place + 1 for place, line in enumerate(lines) if _START.match(line.text)]
    if not starts and any(_END.match(line.text) for line in lines):
        starts = [0]
    for start, beyond in pairwise([*starts, len(lines) + 1]):
        if 0 < start < len(lines) and re.fullmatch(r"[^*]+\*{3}", lines[start].text):
            start += 1  # a long title wraps the mark
        yield list(takewhile(lambda line: not _END.match(line.text), lines[start : beyond - 1]))


def _additions(paragraphs: list[list[Line]]) -> Iterator[list[Line]]:
    start, end = paragraphs[0][0].start, paragraphs[-1][-1].end
    is_opening, is_announced = True, False
    for place, paragraph in enumerate(paragraphs):
        text = joined(paragraph)
        note = _NOTE.match(text)
        above, below = paragraph[0].start - start, end - paragraph[0].start
        if note and below < min(above, LONGEST_NOTES) and not text.startswith("["):
            yield from paragraphs[place:]
            return
        is_opening = is_opening and bool(note or is_announced or _CREDIT.match(text))
        if is_opening or note or is_announced:
            yield paragraph
        is_announced = note is not None and not re.search(r"\w", text[note.end() :])
