"""Where sentences begin and end, for a text that has no paragraphs to go by."""

import re
from itertools import pairwise

# A short word with a capital before a full stop is taken for an initial or a title, such as Mrs.
_BREAK = re.compile(
    r"(?:(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)(?<!\.\w)\.|[?!…।؟])[\"'”’»«)\]]*+\s++|[。？！]\s*+"
)


def sentence_spans(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    end = len(text) if end is None else end
    # Where the text has capitals, a small letter goes on with the sentence.
    has_capitals = not text[start:end].islower()
    breaks = [
        found.end()
        for found in _BREAK.finditer(text, start, end)
        if found.end() < end and not (has_capitals and text[found.end()].islower())
    ]
    return [(a, a + len(text[a:b].rstrip())) for a, b in pairwise([start, *breaks, end])]
