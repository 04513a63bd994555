"""Page numbers, running heads and line numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from avgraph.text.lines import Line, pattern
from avgraph.text.prose import FURNITURE, Cut

_PAGE_NUMBER = pattern(r"[-–—\[( ]{0,3}(page |p\. ?|pg )?(\d{1,4})( ?(of|/) ?\d+)?[-–—\]) ]{0,3}$")
LONGEST_HEAD, EDGE_LINES, LEAST_PAGE = 120, 2, 300  # characters, lines, characters
_LINE_NUMBER = re.compile(r"\d{1,5}(?=\s|$)")
LEAST_NUMBERED = 10  # lines in a row


def furniture_cuts(text: str, lines: list[Line]) -> Iterator[Cut]:
    """Pages end at form feeds, as a PDF's do here, or else at lines that count upwards."""
    filled = [line for line in lines if line.text]
    numbers = {n: found for n, x in enumerate(filled) if (found := _PAGE_NUMBER.match(x.text))}
    counting = {
        place
        for (a, first), (b, second) in pairwise(numbers.items())
        if int(second[2]) == int(first[2]) + 1 and filled[b].start - filled[a].end > LEAST_PAGE
        for place in (a, b)
    }
    counting |= {place for place, found in numbers.items() if found[1]}
    feeds = [n for n, (a, b) in enumerate(pairwise(filled), 1) if "\f" in text[a.end : b.end]]
    if not (feeds or counting):
        return
    edges = [0, *feeds, len(filled)] if feeds else [0, *counting, *(n + 1 for n in counting)]
    near = {n for edge in edges for n in range(edge - EDGE_LINES, edge + EDGE_LINES)}
    heads = {
        place: re.sub(r"\d+", "0", filled[place].text)
        for place in near & set(range(len(filled)))
        if len(filled[place].text) < LONGEST_HEAD and filled[place].text[-1] not in ".?!\"”’'"
    }
    # Left and right pages may have different heads.
    repeats, pages = Counter(heads.values()), len(feeds) + 1 if feeds else len(counting)
    running = {place for place, head in heads.items() if repeats[head] >= max(2, pages / 3)}
    for place in counting | running | (near & numbers.keys()):
        yield Cut(filled[place].start, filled[place].end, FURNITURE)


def line_number_cuts(lines: list[Line]) -> Iterator[Cut]:
    """Find bare numbers that count the lines, as in a text copied from a manuscript."""
    filled = enumerate(line for line in lines if line.text)
    numbered = [(n, x, found[0]) for n, x in filled if (found := _LINE_NUMBER.match(x.text))]
    for _, group in groupby(numbered, lambda row: int(row[2]) - row[0]):
        if len(run := list(group)) >= LEAST_NUMBERED:
            for _, line, number in run:
                yield Cut(line.start, line.end - len(line.text) + len(number), FURNITURE)
