"""A text as it was read, with the stretches that are not its author's."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from avgraph.base.errors import counted

# The reasons for a cut
HEADERS, QUOTED_MAIL = "mail headers", "quoted or forwarded mail"
SIGNATURE, FOOTER = "signature", "footer or notice"
REFERENCES, QUOTATION, CONTENTS = "reference list", "block quotation", "table of contents"
FURNITURE, DAMAGED = "page numbers and running heads", "damaged text"
SHARED, REMARKS = "passage on both sides", "reviewers' comments"
CODE = "program code"


class Cut(NamedTuple):
    start: int
    end: int
    reason: str


class Block(NamedTuple):
    """A paragraph, and why it is not the author's, if its file's markup says so."""

    text: str
    reason: str | None = None


class Prose(str):
    """A cut is blanked out and never removed, so every offset points into the text as read."""

    cuts: tuple[Cut, ...]  # in order, and apart
    notes: tuple[str, ...]  # on damage, and on doubts about what was read

    def __new__(cls, text: str, cuts: Iterable[Cut] = (), notes: Iterable[str] = ()) -> Self:
        prose, apart, reached = super().__new__(cls, text), [], 0
        for start, end, reason in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
            if end > reached and text[max(start, reached) : end].strip():
                apart.append(Cut(max(start, reached), end, reason))
                reached = end
        prose.cuts, prose.notes = tuple(apart), tuple(notes)
        return prose

    @classmethod
    def of(cls, blocks: Iterable[Block], between: str = "\n\n") -> Self:
        texts, cuts, start = [], [], 0
        for text, reason in blocks:
            if text := text.replace("\ufeff", "").replace("\r", "").strip():
                texts.append(text)
                cuts += [Cut(start, start + len(text), reason)] if reason else []
                start += len(text) + len(between)
        return cls(between.join(texts), cuts)

    def without(self, cuts: Iterable[Cut]) -> Self:
        return type(self)(self, (*self.cuts, *cuts), self.notes)

    def noting(self, *notes: str) -> Self:
        return type(self)(self, self.cuts, (*self.notes, *notes)) if notes else self

    def parts(self) -> Iterator[Block]:
        """Yield the whole text in order."""
        reached = 0
        for start, end, reason in self.cuts:
            yield from (Block(self[reached:start]), Block(self[start:end], reason))
            reached = end
        yield Block(self[reached:])

    def blanked(self) -> str:
        return "".join(" " * len(text) if reason else text for text, reason in self.parts())

    def kept(self) -> str:
        """Return the author's own words, for reading."""
        if not self.cuts:
            return str(self)
        text = "".join("\n" if reason else text for text, reason in self.parts())
        return re.sub(r"\n\s*\n", "\n\n", text).strip()

    def left_out(self) -> Counter[str]:
        """Return the number of words for each reason."""
        words: Counter[str] = Counter()
        for start, end, reason in self.cuts:
            words[reason] += len(self[start:end].split())
        return words


class Messages(Prose):
    """Many short texts as one. What is not their author's was marked in each before they met."""


def left_out_in_words(left_out: Mapping[str, int]) -> str:
    parts = ", ".join(f"{words:,} of {reason}" for reason, words in left_out.items())
    return f"Left out {counted(sum(left_out.values()), 'word')} as not the author's: {parts}."
