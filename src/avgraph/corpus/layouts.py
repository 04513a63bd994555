"""Recognise a corpus's layout, and read it for one of three purposes."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from types import MappingProxyType

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.corpus import pan
from avgraph.corpus.document_tables import read_document_table, read_table_folder
from avgraph.corpus.folders import (
    halves,
    is_mailbox,
    is_own_output,
    is_text,
    read_folder,
    read_mailbox,
    read_one,
)
from avgraph.corpus.json_lines import read_objects
from avgraph.corpus.matching import matched
from avgraph.corpus.records import Corpus, Document, Problem, Store, in_memory
from avgraph.corpus.table_files import is_table
from avgraph.text.files import files_below, is_archive

LAYOUTS = (
    "A corpus is one of: a PAN folder with pairs.jsonl and truth.jsonl (or NAME.jsonl and "
    "NAME-truth.jsonl); a JSONL, CSV, TSV, XLSX or Parquet table, which may be compressed, with "
    "the columns `author` and `text` (or those that the setting `columns` names); "
    "author folders, as AUTHOR/*.txt or AUTHOR/TYPE/*.txt; files named AUTHOR_TITLE.txt; "
    "a mailbox; a download from Moodle, Canvas or Blackboard; an exported chat. "
    "A folder may be zipped."
)
USUAL_COLUMNS: Mapping[str, str] = MappingProxyType({})


def read_texts(path: Path, *, columns: Mapping[str, str] = USUAL_COLUMNS) -> Corpus:
    """Read texts whose authors need not be known: any layout, a plain folder or one file."""
    return _named(read_layout(path, with_truth=False, columns=columns))


def read_authored(
    path: Path, store: Store = in_memory, *, columns: Mapping[str, str] = USUAL_COLUMNS
) -> Corpus:
    """Read a corpus in which every text has an author.

    `columns` gives a table's own names for its columns, such as {"author": "writer"}.
    """
    return _named(signed_only(read_layout(path, True, store, columns), path))


def _named(corpus: Corpus) -> Corpus:
    """Tell a platform's namesakes apart, and say what could not be read."""
    if any(document.signature for document in corpus.documents):
        (corpus,) = matched([corpus], {})
    corpus.notes += (file.note for file in corpus.unread)
    return corpus


def signed_only(corpus: Corpus, path: Path) -> Corpus:
    """Leave out the files that name no author, or refuse the corpus."""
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
    if not corpus.root:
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
    corpus = read_layout(path, with_truth=False) if path.exists() else Corpus()
    if not corpus.problems:
        raise AvgraphError(
            f"{path} holds no PAN problems. Expected pairs.jsonl (PAN 2020-2023), or "
            "ID/known01.txt and ID/unknown.txt (PAN 2013-2015)."
        )
    return corpus


def read_answered(path: Path) -> list[Problem]:
    """Read verification problems, each with its truth."""
    problems = read_problems(path).problems
    truths = pan.read_truth(pan.truth_for(path))
    if missing := [problem.id for problem in problems if problem.id not in truths]:
        raise AvgraphError(f"{path}: the truth file has no line for {missing[0]}. Add one.")
    return [replace(problem, same=truths[problem.id].same) for problem in problems]


def stream_problems(path: Path) -> tuple[Iterable[Problem], list[str]]:
    """Return the problems and the notes. A pairs file is read only as its problems are taken."""
    if path.exists() and (pairs := pan.find_pairs_file(path)) and next(read_objects(pairs), None):
        return pan.pair_problems(pairs, None, in_memory), []
    corpus = read_problems(path)
    return corpus.problems, corpus.notes


def read_layout(
    path: Path,
    with_truth: bool,
    store: Store = in_memory,
    columns: Mapping[str, str] = USUAL_COLUMNS,
    tolerant: bool = False,
) -> Corpus:
    """If `tolerant`, a file that cannot be read is listed in `unread`, as it is in any download."""
    if not path.exists():
        raise AvgraphError(f"{path} does not exist. {LAYOUTS}")
    corpus = Corpus()
    if pairs := pan.find_pairs_file(path):
        corpus = pan.read_pairs(pairs, with_truth, store)
    elif path.is_dir():
        corpus = _read_directory(path, store, columns, tolerant)
    elif is_table(path):
        corpus = read_document_table(path, store, columns)
    elif is_mailbox(path):
        corpus = read_mailbox(path, path.name, store)
    elif is_archive(path):
        corpus = read_folder(path, store, tolerant)
    elif is_text(path) or path.suffix.lower() == ".json":
        corpus = read_one(path, store)
    if not corpus.documents:
        cause = corpus.unread[0].cause if corpus.unread else LAYOUTS
        raise AvgraphError(f"{path} holds no texts that avgraph can read. {cause}")
    return corpus


def _read_directory(
    folder: Path, store: Store, columns: Mapping[str, str], tolerant: bool
) -> Corpus:
    if pan.holds_problem_folders(folder):
        return pan.read_problem_folders(folder)
    if (two := halves(folder)) and two[0].name == "primary_set":  # stylo's: one corpus, in all
        corpus = Corpus(root=folder)
        for half in two:
            corpus.add(read_folder(half, store, tolerant), PurePosixPath(half.name))
        return corpus
    corpus = read_folder(folder, store, tolerant)
    if corpus.documents:
        return corpus
    tables = [file for file in files_below(folder) if is_table(file) and not is_own_output(file)]
    return read_table_folder(folder, tables, store, columns) if tables else corpus
