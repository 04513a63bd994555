"""Where a text's paragraphs begin and end, however its lines were wrapped."""

from collections.abc import Iterator

from avgraph.text.lines import Line, lines_of, paragraphs_of

_ENDS = tuple(".?!…:\"”’')")


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    return [
        (lines[0].start, lines[-1].end)
        for block in paragraphs_of(lines_of(text))
        for lines in _divided(block)
    ]


def _divided(block: list[Line]) -> Iterator[list[Line]]:
    """Without blank lines, a wrapped paragraph ends at a short line that ends a sentence."""
    width = max(len(line.text) for line in block)
    wrapped = 2 * sum(line.text.endswith(_ENDS) for line in block[:-1]) < len(block) - 1
    start = 0
    for end, line in enumerate(block, start=1):
        closes = line.text.endswith(_ENDS) and len(line.text) < 0.75 * width
        if closes or not wrapped or end == len(block):
            yield block[start:end]
            start = end
