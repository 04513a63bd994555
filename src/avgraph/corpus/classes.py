"""A class's texts, of which one bad file must not stop the rest."""

from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from avgraph.base.errors import AvgraphError, describe, listing
from avgraph.base.progress import track
from avgraph.corpus.folders import entries, files_below, is_own_output, is_text
from avgraph.corpus.layouts import read_authored
from avgraph.corpus.records import Corpus, Document
from avgraph.text.cleaning import clean_label, clean_text
from avgraph.text.reading import read_prose


class Unread(NamedTuple):
    author: str
    origin: str
    cause: str


def read_class(path: Path) -> tuple[Corpus, list[Unread]]:
    """Read a folder for each writer, file by file. Any other layout is read as a whole."""
    folders = [entry for entry in entries(path) if entry.is_dir()] if path.is_dir() else []
    if not folders:
        return read_authored(path), []
    corpus, unread = Corpus(), []
    for folder in track(folders, "Reading"):
        author = clean_label(folder.name, str(folder)) or folder.name
        for file in filterfalse(is_own_output, files_below(folder)):
            origin = clean_text(file.relative_to(path).as_posix(), file)
            try:
                corpus.documents.append(Document(read_prose(file), origin, author))
            except (AvgraphError, OSError) as error:
                unread.append(Unread(author, origin, describe(error)))
    if loose := [entry.name for entry in entries(path) if is_text(entry)]:
        corpus.notes.append(f"Skipped what is in no writer's folder of {path}: {listing(loose)}.")
    if not corpus.documents:
        raise AvgraphError(
            f"{path} holds no text that can be read. {unread[0].cause if unread else ''}"
        )
    return corpus, unread
