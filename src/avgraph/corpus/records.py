"""What every reader returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

# What a reader does with each text. One that puts it on disk and returns its id saves memory.
Store = Callable[[str], str]


def in_memory(text: str) -> str:
    return text


class Case(NamedTuple):
    """Did the author of the known texts write the questioned one?"""

    known: tuple[str, ...]
    questioned: str


@dataclass(frozen=True, slots=True)
class Document:
    """A text, and what is known of it."""

    text: str
    origin: str = ""  # where the user can find it
    author: str | None = None
    discourse_type: str | None = None
    source: str | None = None
    doc_id: str = field(
        default="", kw_only=True
    )  # its row in the documents table, if it came from there


@dataclass(frozen=True, slots=True)
class Problem:
    id: str
    known: tuple[Document, ...]
    questioned: Document
    same: bool | None = None

    def case(self) -> Case:
        return Case(tuple(document.text for document in self.known), self.questioned.text)


@dataclass
class Corpus:
    documents: list[Document] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
