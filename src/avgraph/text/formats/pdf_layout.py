"""A page's words in the order of their reading.

That is mostly the order of their drawing, which stands unless their places show otherwise.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from avgraph.text.mending import common_words

LARGER = 1.8  # times the usual: a gap that is no space, or a letter that is a drop cap
LEAST_ROWS, LEAST_WORDS = 5, 2.5  # of a column of prose, and in its average row
LEAST_NUMBERS = 3  # that count lines


@dataclass(slots=True, eq=False)
class Piece:
    """A stretch of one line, with any space before it. Places are in points, from lower left."""

    text: str
    line: int
    left: float
    right: float
    bottom: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def adjoins(self, following: "Piece", widest_gap: float) -> bool:
        near = self.right - 1.5 * self.height < following.right
        near = near and following.left < self.right + widest_gap
        return near and self.line == following.line and self.height < LARGER * following.height

    def extend(self, following: "Piece") -> None:
        self.text += following.text
        self.right = max(self.right, following.right)


def page_texts(pages: Iterable[list[Piece]]) -> Iterator[str]:
    is_numbered = False  # once it is, a last page's one or two numbers count lines too
    for words in pages:
        pieces = _phrases(list(_drawn_once(words)))
        numbers = _numbers_in_margin(pieces)
        is_numbered = is_numbered or _count_evenly(numbers)
        if is_numbered:
            pieces = [piece for piece in pieces if piece not in numbers]
        lines = groupby(_by_column(_with_drop_caps(pieces)), lambda piece: piece.line)
        yield "\n".join("".join(piece.text for piece in line).strip() for _, line in lines)


def _drawn_once(words: list[Piece]) -> Iterator[Piece]:
    """Bold type and shadows are faked by drawing a word twice, a little apart."""
    drawn: dict[str, list[Piece]] = defaultdict(list)
    for word in words:
        near = min(word.height, word.right - word.left) / 3
        same = drawn[word.text.strip()]
        if not any(abs(x.left - word.left) < near > abs(x.bottom - word.bottom) for x in same):
            same.append(word)
            yield word


def _phrases(words: list[Piece]) -> list[Piece]:
    """Join the words that have only a usual space between them."""
    gaps = [b.left - a.right for a, b in pairwise(words) if a.line == b.line and b.text[0] == " "]
    widest = LARGER * median(gaps or [0])
    phrases = words[:1]
    for word in words[1:]:
        if phrases[-1].adjoins(word, widest):
            phrases[-1].extend(word)
        else:
            phrases.append(word)
    return phrases


def _numbers_in_margin(pieces: list[Piece]) -> list[Piece]:
    """Return the bare numbers that have next to no prose above or below them."""
    numbers = [piece for piece in pieces if re.fullmatch(r" ?[0-9]{1,5}", piece.text)]
    prose = [piece for piece in pieces if any(map(str.isalpha, piece.text))]
    return [
        number
        for number in numbers
        if sum(x.left < number.right and number.left < x.right for x in prose) <= len(prose) / 10
    ]


def _count_evenly(numbers: list[Piece]) -> bool:
    values = sorted({int(number.text) for number in numbers})
    steps = Counter(b - a for a, b in pairwise(values))
    even = max(steps[step] for step in (1, 2, 3, 4, 5, 10))
    return even >= max(LEAST_NUMBERS - 1, steps.total() / 2)


def _with_drop_caps(pieces: list[Piece]) -> list[Piece]:
    """Give a large initial to the top one of the lines that stand beside it."""
    for cap in [piece for piece in pieces if re.fullmatch(r" ?[“‘\"']?[^\W\d_]", piece.text)]:
        beside = [
            piece
            for piece in pieces
            if cap.height > LARGER * piece.height
            and cap.bottom < piece.bottom + piece.height / 2 < cap.top
            and abs(piece.left - cap.right) < 1.5 * piece.height
        ]
        if beside and cap.text.isupper():
            first = max(beside, key=lambda piece: piece.top)
            first.text = _initialled(cap.text.strip(), first.text.strip())
            pieces = [piece for piece in pieces if piece is not cap]
    return pieces


def _initialled(cap: str, rest: str) -> str:
    word = re.split(r"\W", rest, maxsplit=1)[0].lower()
    known = common_words()
    is_own_word = cap[-1] in "AIO" and word in known and cap[-1].lower() + word not in known
    return f"{cap} {rest}" if is_own_word and len(word) > 1 else cap + rest


def _by_column(pieces: list[Piece]) -> list[Piece]:
    """Some programs draw a page row by row, across its columns."""
    outer = _head_and_foot(pieces)
    edges = Counter(round(piece.left) for piece in pieces)
    for gutter in sorted(edge - 2 for edge, rows in edges.items() if rows >= LEAST_ROWS):
        divides = [piece.left < gutter < piece.right or piece.line in outer for piece in pieces]
        runs = groupby(zip(divides, pieces, strict=True), lambda pair: pair[0])
        pieces = [piece for _, run in runs for piece in _parted([x for _, x in run], gutter)]
    return pieces


def _head_and_foot(pieces: list[Piece]) -> set[int]:
    """Return the first and the last line, if they stand apart from the rest."""
    starts = [next(line) for _, line in groupby(pieces, lambda piece: piece.line)]
    ends = [starts[:2], starts[:-3:-1]] if len(starts) > 1 else []
    return {end.line for end, next_ in ends if abs(end.bottom - next_.bottom) > 2 * next_.height}


def _parted(run: list[Piece], gutter: float) -> list[Piece]:
    """Put the left side first, if the drawing keeps going over to the right and both are prose."""
    rows = sum(
        a.right <= gutter < b.left < gutter + 3 and abs(a.bottom - b.bottom) < 2 * a.height
        for a, b in pairwise(run)
    )
    left = [piece for piece in run if piece.left < gutter]
    right = [piece for piece in run if piece.left >= gutter]
    is_columns = rows >= LEAST_ROWS and _is_prose(left) and _is_prose(right)
    return left + right if is_columns else run


def _is_prose(side: list[Piece]) -> bool:
    words = sum(len(re.findall(r"[^\W\d_]{2,}", piece.text)) for piece in side)
    return words >= LEAST_WORDS * len({piece.line for piece in side})
