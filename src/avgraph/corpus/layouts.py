"""Recognise a corpus's layout, and read it for one of three purposes."""

import unicodedata
from collections import defaultdict
from pathlib import Path

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.corpus import pan
from avgraph.corpus.document_tables import TABLE_SUFFIXES, read_document_table
from avgraph.corpus.folders import entries, is_text, read_folder
from avgraph.corpus.records import Corpus, Document
from avgraph.text.reading import read_text

LAYOUTS = (
    "A corpus is one of: a PAN folder with pairs.jsonl and truth.jsonl (or NAME.jsonl and "
    "NAME-truth.jsonl); a JSONL, CSV, TSV or Parquet table with the columns `author` and `text`; "
    "author folders, as AUTHOR/*.txt or AUTHOR/TYPE/*.txt."
)


def read_texts(path: Path) -> Corpus:
    """Read texts whose authors need not be known: any layout, a plain folder or one file."""
    return _read(path, with_truth=False)


def read_authored(path: Path) -> Corpus:
    """Read a corpus in which every text has an author."""
    corpus = _read(path, with_truth=True)
    corpus.notes += _spelt_twice(corpus.documents)
    unsigned = [document for document in corpus.documents if document.author is None]
    if not unsigned:
        return corpus
    if corpus.problems:
        raise AvgraphError(
            f"{path} does not name the author of {unsigned[0].origin}, and training needs author "
            "ids (`authors` in a truth.jsonl). `avgraph predict` and `avgraph evaluate` need none."
        )
    if len(unsigned) == len(corpus.documents):
        raise AvgraphError(f"{path} holds texts, but names no authors. {LAYOUTS}")
    if not (path / unsigned[0].origin).is_file():
        raise AvgraphError(f"{unsigned[0].origin}: the author is blank. Fill it in.")
    corpus.documents = [document for document in corpus.documents if document.author]
    corpus.notes.append(
        f"Skipped {counted(len(unsigned), 'file')} in no author's folder: "
        f"{listing(document.origin for document in unsigned)}."
    )
    return corpus


def _spelt_twice(documents: list[Document]) -> list[str]:
    """Name what looks like one label typed in two ways. Only the user can tell if it is."""
    notes = []
    for column in ("author", "discourse_type"):
        spellings = defaultdict(list)
        for label in sorted({getattr(document, column) for document in documents} - {None}):
            spellings[unicodedata.normalize("NFKC", label).casefold().strip(".\0")].append(
                repr(label)
            )
        if twins := [" and ".join(group) for group in spellings.values() if group[1:]]:
            notes.append(
                f"These values of `{column}` count as different: {listing(twins)}. "
                "If they are the same, spell them alike."
            )
    return notes


def read_problems(path: Path) -> Corpus:
    """Read verification problems, without a look at their truth."""
    corpus = _read(path, with_truth=False) if path.exists() else Corpus()
    if not corpus.problems:
        raise AvgraphError(
            f"{path} holds no PAN problems. Expected pairs.jsonl (PAN 2020-2023), or "
            "ID/known01.txt and ID/unknown.txt (PAN 2013-2015)."
        )
    return corpus


def _read(path: Path, with_truth: bool) -> Corpus:
    if not path.exists():
        raise AvgraphError(f"{path} does not exist. {LAYOUTS}")
    corpus = Corpus()
    if pairs := pan.find_pairs_file(path):
        corpus = pan.read_pairs(pairs, with_truth)
    elif path.is_dir():
        corpus = _read_directory(path)
    elif is_table(path):
        corpus = read_document_table(path)
    elif is_text(path):
        corpus = Corpus([Document(read_text(path), path.name)])
    if not corpus.documents:
        raise AvgraphError(f"{path} holds no texts that avgraph can read. {LAYOUTS}")
    return corpus


def _read_directory(folder: Path) -> Corpus:
    if pan.holds_problem_folders(folder):
        return pan.read_problem_folders(folder)
    corpus = read_folder(folder)
    tables = list(filter(is_table, entries(folder)))
    only_a_readme = all(d.origin.lower().startswith("readme") for d in corpus.documents)
    return read_document_table(tables[0]) if len(tables) == 1 and only_a_readme else corpus


def is_table(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in TABLE_SUFFIXES
