"""Folders of text files: AUTHOR/*.txt, AUTHOR/TYPE/*.txt, or texts with no author."""

import os
from pathlib import Path

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.progress import track
from avgraph.corpus.records import Corpus, Document
from avgraph.text.cleaning import clean_label, clean_text
from avgraph.text.reading import TEXT_SUFFIXES, read_text

_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}


def entries(folder: Path) -> list[Path]:
    """List a folder in a fixed order, without what operating systems and editors leave there."""
    return [
        folder / name
        for name in sorted(os.listdir(folder))
        if not name.startswith((".", "~$")) and name.lower() not in _LITTER
    ]


def files_below(folder: Path, above: frozenset[Path] = frozenset()) -> list[Path]:
    real = folder.resolve()
    if real in above:  # a link back to a parent
        return []
    return [
        file
        for entry in entries(folder)
        for file in (files_below(entry, above | {real}) if entry.is_dir() else [entry])
    ]


def is_text(path: Path) -> bool:
    return path.suffix.lower() in TEXT_SUFFIXES


def read_folder(folder: Path) -> Corpus:
    """Read every text below a folder. The folders that hold it name its author and type."""
    _refuse_split_corpus(folder)
    files = files_below(folder)
    corpus = Corpus()
    for file in track(list(filter(is_text, files)), "Reading"):
        relative = file.relative_to(folder)
        origin = clean_text(relative.as_posix(), file)
        labels = [clean_label(part, origin) for part in relative.parts[:-1][:2]]
        corpus.documents.append(Document(read_text(file), origin, *labels))
    if others := [str(file.relative_to(folder)) for file in files if not is_text(file)]:
        corpus.notes.append(
            f"Skipped {counted(len(others), 'file')} in {folder.name}, where only .txt, .docx and "
            f".pdf are read: {listing(others)}."
        )
    return corpus


def _refuse_split_corpus(folder: Path) -> None:
    halves = {entry.name.lower(): entry for entry in entries(folder) if entry.is_dir()}
    for name, train in halves.items():
        if name.endswith("train") and (test := halves.get(name.removesuffix("train") + "test")):
            raise AvgraphError(
                f"{folder} holds the two halves of a corpus, {train.name} and {test.name}, not "
                f"authors. Set `corpus: {train}` and `test_corpus: {test}`."
            )
