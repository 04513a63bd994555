"""What every reader returns."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import NamedTuple

from avgraph.text.cleaning import clean_text
from avgraph.text.signatures import Signature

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
    signature: Signature | None = field(default=None, kw_only=True)  # from a platform or a chat
    found: str | None = field(default=None, kw_only=True)  # the author's name before any alias


@dataclass(frozen=True, slots=True)
class Unread:
    """A file that could not be read, where that must not stop the rest."""

    author: str | None
    origin: str
    cause: str
    signature: Signature | None = None
    found: str | None = None

    @property
    def note(self) -> str:
        return f"Skipped a file: {self.cause}"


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
    unread: list[Unread] = field(default_factory=list)
    root: Path | None = None  # the folder or archive, if it was read file by file

    def entries(self) -> list[Document | Unread]:
        return [*self.documents, *self.unread]

    def add(self, other: "Corpus", under: PurePath | None = None) -> None:
        """`under` goes before each origin."""

        def moved(origin: str) -> str:
            return clean_text(str(under / origin), under) if under else origin

        self.documents += (replace(text, origin=moved(text.origin)) for text in other.documents)
        self.unread += (replace(file, origin=moved(file.origin)) for file in other.unread)
        self.notes += other.notes


def texts_of_each_author(documents: Iterable[Document]) -> dict[str, list[Document]]:
    """The authors are in their order of appearance."""
    groups = defaultdict(list)
    for document in documents:
        groups[str(document.author)].append(document)
    return dict(groups)
