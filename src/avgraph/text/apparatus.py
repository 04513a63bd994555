"""What an essay or a book holds beside its prose: references, contents and block quotations."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from avgraph.text.lines import Line, joined, paragraphs_of, pattern
from avgraph.text.prose import CONTENTS, QUOTATION, REFERENCES, REMARKS, Cut

_HEADING = pattern(r"""
    [\W\d_]{0,8}([ivx]{1,4}\. )?(
    (list of |selected? |annotated )?(references?|bibliography|sources)( list| cited| used)?|
    (works|literature) (cited|consulted)|further reading|(end|foot)?notes|citations|
    literatur(verzeichnis)?|quellen|bibliogra(ph|f)[ií][ea]|références|referencias|referências|
    literatuur|bronnen|literatura|irodalom(jegyzék)?|(список )?литератур[аы]|βιβλιογραφία
    )[\W_]{0,8}$""")
_CITES = pattern(r"\b(1[5-9]|20)\d\d[a-z]?\b|\bn\.d\.|\bdoi\b|https?:|www\.|\bpp?\. ?\d|\bibid\b")
_NAME = r"(?:(?:van|von|de|der|du) )*[A-ZÀ-ÞĀ-Ž][\w'’-]+"
_ENTRY = pattern(
    rf"""
    (\[\d+\] |\(?\d+[.)] |[-•*] )?\s*(
    {_NAME}( {_NAME})?, ([A-Z]\.|{_NAME}( [A-Z]\.?| {_NAME})?(\.|, (and|et al)| \())|
    {_NAME},? [A-Z]{{1,3}}(, |\. | \()|([A-Z]\. ?){{1,3}}{_NAME}(,| and | et al)
    )|\[\d+\] """,
    re.NOFLAG,
)
_PAGE_REFERENCE = re.compile(r"(\.{3}|(\. ){3}|…|\t| {3})\s{0,80}(\d{1,4}|[ivx]{1,5})$")
_CONTENTS = pattern(r"(table of )?contents\W?$")
_CITATION = r"\([^()]{0,80}\d[^()]{0,20}\)"
_ENDS_IN_CITATION = re.compile(rf"[.?!][\"”]? ?{_CITATION}\.?$")
_REMARK = re.compile(r"\[[a-z]{1,2}\]")
LONGEST_ENTRY = 500  # characters
LEAST_QUOTATION = 20  # words


def apparatus_cuts(lines: list[Line]) -> Iterator[Cut]:
    filled = [line for line in lines if line.text]
    for finder in (_under_heading, _runs_of_entries, _contents, _remarks, _cited_quotations):
        yield from finder(filled)
    yield from _indented_quotations(lines)


def _is_prose(text: str, least: int = 40, share: float = 0.68) -> bool:
    """Entries are mostly names, numbers and abbreviations."""
    words = text.split()
    return len(words) > least and sum(w.isalpha() and w.islower() for w in words) > share * len(
        words
    )


def _under_heading(lines: list[Line]) -> Iterator[Cut]:
    reached = 0
    for place, heading in enumerate(lines):
        if place < reached or not _HEADING.match(heading.text):
            continue
        last = place
        for reached in range(place + 1, len(lines)):
            waiting = joined(lines[last + 1 : reached + 1])
            if _is_prose(waiting) or lines[reached].start - lines[last].end > LONGEST_ENTRY:
                break
            last = reached if _CITES.search(lines[reached].text) else last
        last = _entry_end(lines, last)
        is_list = last > place + 2 or (last > place and _ends_paragraph(lines, last))
        if is_list and not _is_prose(joined(lines[place + 1 : last + 1]), 8, 0.62):
            yield Cut(heading.start, lines[last].end, REFERENCES)


def _entry_end(lines: list[Line], last: int) -> int:
    """Go on to the end of a wrapped entry, which may stand after its last year or page."""
    ends = range(last, min(last + 4, len(lines)))
    return next((end for end in ends if _ends_paragraph(lines, end)), last)


def _ends_paragraph(lines: list[Line], place: int) -> bool:
    following = lines[place + 1 : place + 2]
    return all(x.number > lines[place].number + 1 or len(x.text) > 200 for x in following)


def _runs_of_entries(lines: list[Line]) -> Iterator[Cut]:
    """Find three entries or more in a row, with no heading."""
    starts = [place for place, line in enumerate(lines) if _ENTRY.match(line.text)]
    run: list[int] = []
    for start, beyond in pairwise([*starts, len(lines)]):
        adjoins = (
            beyond < len(lines) and lines[beyond].number - lines[start].number == beyond - start
        )
        end = (
            beyond - 1
            if adjoins and beyond - start < 6
            else min(_entry_end(lines, start), beyond - 1)
        )
        text = joined(lines[start : end + 1])
        sound = _CITES.search(text) and len(text) < LONGEST_ENTRY and not _is_prose(text)
        run += [start, end] if sound else []
        near = beyond < len(lines) and lines[beyond].start - lines[end].end < LONGEST_ENTRY // 2
        if not (sound and near):
            if len(run) >= 6:
                yield Cut(lines[run[0]].start, lines[run[-1]].end, REFERENCES)
            run = []


def _contents(lines: list[Line]) -> Iterator[Cut]:
    def kind(line: Line) -> str:
        if _CONTENTS.match(line.text) or _PAGE_REFERENCE.search(line.text[-100:]):
            return "contents"
        return "numbered" if len(line.text) < 100 and line.text[-1].isdigit() else ""

    for listed, group in groupby(lines, lambda line: bool(kind(line))):
        run = list(group) if listed else []
        if len(run) > 2 and (_CONTENTS.match(run[0].text) or set(map(kind, run)) == {"contents"}):
            yield Cut(run[0].start, run[-1].end, CONTENTS)


def _remarks(lines: list[Line]) -> Iterator[Cut]:
    """Google Docs saves comments as last lines that begin [a], [b], with those marks above."""
    opening = next((line for line in reversed(lines[1:]) if line.text.startswith("[a]")), None)
    if opening is None:
        return
    above = [line for line in lines if line.start < opening.start]
    marks = []
    for line in above:
        start = line.end - len(line.text)
        spans = (found.span() for found in _REMARK.finditer(line.text, 1))
        marks += [Cut(start + first, start + last, REMARKS) for first, last in spans]
    labels = sum(bool(_REMARK.match(line.text)) for line in lines[len(above) :])
    if len(marks) == labels:
        yield from (*marks, Cut(opening.start, lines[-1].end, REMARKS))


def _cited_quotations(lines: list[Line]) -> Iterator[Cut]:
    """The style guides put a block quotation after a colon, and its source after its full stop."""
    opening = None
    for before, line in pairwise(lines):
        if before.text.endswith(":"):
            opening = line
        elif opening and (line.number > before.number + 1 or len(before.text) > 200):
            opening = None
        if opening and _ENDS_IN_CITATION.search(f"{before.text[-120:]} {line.text}"[-130:]):
            if 5 * LEAST_QUOTATION < line.end - opening.start < 3000:
                yield Cut(opening.start, line.end, QUOTATION)
            opening = None


def _indented_quotations(lines: list[Line]) -> Iterator[Cut]:
    """A first line's indent is no quotation, and nor is the margin that most of a text keeps."""
    filled = [line for line in lines if line.text]
    indented = sum(len(line.text) for line in filled if line.indent > 1)
    if not indented or indented > 0.6 * sum(len(line.text) for line in filled):
        return
    before = ""
    for paragraph in paragraphs_of(lines):
        for is_indented, group in groupby(paragraph, lambda line: line.indent > 1):
            run = list(group)
            text = joined(run)
            announced = before.endswith(":") or _ENDS_IN_CITATION.search(text[-130:])
            spoken = text.startswith(('"', "“", "‘", "'", "-", "—")) and not announced
            wrapped = len(run) > 1 and all(len(line.text) > 40 for line in run[:-1])
            whole = announced or (wrapped and len(run) == len(paragraph))
            if is_indented and whole and not spoken and len(text.split()) >= LEAST_QUOTATION:
                yield Cut(run[0].start, run[-1].end, QUOTATION)
            before = text
