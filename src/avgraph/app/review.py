"""What was read, what was left out and who is who: all that is shown before a case is judged."""

from dataclasses import dataclass, field
from typing import NamedTuple

WRITERS = "writers"  # in a slot: a folder for each writer, whose files the user may move


class Text(NamedTuple):
    origin: str
    writer: str | None
    words: int
    left_out: dict[str, int]  # words, by reason
    doubts: tuple[str, ...]  # about how it was read
    number: int  # of the file that holds it as read
    is_file: bool  # and no part of an archive or a table

    @property
    def is_movable(self) -> bool:
        return self.is_file and self.origin.split("/")[1] == WRITERS


@dataclass
class Contents:
    """Of one slot."""

    texts: list[Text] = field(default_factory=list)  # the first, if there are very many
    count: int = 0
    words: int = 0
    faults: dict[str, str] = field(default_factory=dict)  # of files that stay, as in an archive
    refused: dict[str, str] = field(default_factory=dict)  # files that were taken out, and why
    notes: list[str] = field(default_factory=list)
    senders: list[str] = field(default_factory=list)  # of a chat or a download, of whom one is read


class Name(NamedTuple):
    found: str
    writer: str
    counts: list[int]  # of its texts, in each slot that holds writers
    lacks: str | None  # the title of such a slot, in which the writer has nothing


@dataclass
class Review:
    slots: dict[str, Contents] = field(default_factory=dict)
    names: list[Name] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)  # those that still fit a name
    notes: list[str] = field(default_factory=list)
