"""Folders of text files: AUTHOR/*.txt, AUTHOR/TYPE/*.txt, AUTHOR_TITLE.txt, or unsigned."""

import os
import re
from itertools import product
from pathlib import Path

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.progress import track
from avgraph.corpus.records import Corpus, Document, Store
from avgraph.text.cleaning import clean_label, clean_text
from avgraph.text.reading import MAILBOX_SUFFIXES, TEXT_SUFFIXES, blaming, read_prose

_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}
_HALVES = {"train": "test", "primary_set": "secondary_set"}


def entries(folder: Path) -> list[Path]:
    """List a folder in a fixed order, without what operating systems and editors leave there."""
    return [
        folder / name
        for name in sorted(os.listdir(folder))
        if not name.startswith((".", "~$")) and name.lower() not in _LITTER
    ]


def files_below(folder: Path, above: frozenset[Path] = frozenset()) -> list[Path]:
    real = Path(os.path.realpath(folder))
    if real in above:  # a link back to a parent
        return []
    return [
        file
        for entry in entries(folder)
        for file in (files_below(entry, above | {real}) if entry.is_dir() else [entry])
    ]


def is_text(path: Path) -> bool:
    return path.suffix.lower() in TEXT_SUFFIXES and not is_own_output(path)


def is_own_output(path: Path) -> bool:
    """Tell a page or a table of vectors that avgraph wrote among the texts."""
    if path.suffix.lower() not in (".html", ".parquet") or not path.is_file():
        return False
    with path.open("rb") as file:
        if path.suffix.lower() == ".parquet":
            file.seek(max(path.stat().st_size - 2000, 0))
        return bool(
            re.search(b'name="generator" content="avgraph"|avgraph_vectors', file.read(2000))
        )


def is_mailbox(path: Path) -> bool:
    if path.suffix or not path.is_file():
        return path.suffix.lower() in MAILBOX_SUFFIXES and path.is_file()
    with path.open("rb") as file:  # mail programs give theirs no suffix
        return bool(re.match(rb"From \S.*\d{4}\r?\n[\w-]+: ", file.read(500)))


def read_mailbox(path: Path, origin: str, store: Store) -> Corpus:
    """A message's author is its sender's address, and its source is its thread."""
    from avgraph.text.formats.mail import letters

    corpus, empty = Corpus(), []
    with blaming(path, "mailbox"):
        for number, (sender, thread, body) in enumerate(track(letters(path), "Reading"), start=1):
            place = f"{origin}, message {number}"
            author, source = (clean_label(label, place) for label in (sender, thread))
            if body and author:
                corpus.documents.append(Document(store(body), place, author, None, source))
            else:
                empty.append(number)
        if not corpus.documents and not empty:
            raise ValueError("no message")
    if empty:
        corpus.notes.append(
            f"Skipped {counted(len(empty), 'message')} of {origin} with no text or no sender: "
            f"{listing(empty)}."
        )
    return corpus


def read_folder(folder: Path, store: Store) -> Corpus:
    """Read every text below a folder. The folders that hold it name its author and type."""
    _refuse_split_corpus(folder)
    files, corpus, skipped = files_below(folder), Corpus(), []
    texts = [file for file in files if is_text(file) and not _is_readme(file, folder)]
    # stylo and idiolect name each file AUTHOR_TITLE, in one folder.
    signed = all(file.parent == folder and re.match("[^_]+_.", file.stem) for file in texts)
    for file in track(files, "Reading"):
        relative = file.relative_to(folder)
        origin = clean_text(relative.as_posix(), file)
        parts = [file.stem.partition("_")[0]] if signed else relative.parts[:-1][:2]
        labels = [clean_label(part, origin) for part in parts]
        if is_mailbox(file):
            box = read_mailbox(file, origin, store)
            corpus.documents += box.documents
            corpus.notes += box.notes
        elif is_text(file) and not _is_readme(file, folder):
            prose = read_prose(file)
            corpus.documents.append(Document(store(prose), origin, *labels))
            corpus.notes += prose.notes
        else:
            skipped.append(origin)
    if skipped:
        corpus.notes.append(
            f"Skipped {counted(len(skipped), 'file')} in {folder.name}, as a README or of a format "
            f"that is not read: {listing(skipped)}."
        )
    return corpus


def _is_readme(file: Path, folder: Path) -> bool:
    return file.parent == folder and file.stem.lower() in ("readme", "license", "licence")


def halves(folder: Path) -> tuple[Path, Path] | None:
    """Return the training and the test folder, if this holds a corpus in two halves."""
    inside = {e.name.lower(): e for e in entries(folder) if e.is_dir()} if folder.is_dir() else {}
    for name, (first, second) in product(inside, _HALVES.items()):
        if name.endswith(first) and (test := inside.get(name.removesuffix(first) + second)):
            return inside[name], test
    return None


def _refuse_split_corpus(folder: Path) -> None:
    if found := halves(folder):
        train, test = found
        raise AvgraphError(
            f"{folder} holds the two halves of a corpus, {train.name} and {test.name}, not "
            f"authors. Set `corpus: {train}` and `test_corpus: {test}`."
        )
