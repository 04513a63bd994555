"""A corpus, and perhaps a test corpus, become one table of distinct texts."""

import logging
import tempfile
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.progress import track
from avgraph.base.shards import batches
from avgraph.corpus import tables
from avgraph.corpus.folders import halves
from avgraph.corpus.layouts import USUAL_COLUMNS, read_authored
from avgraph.corpus.records import Corpus, Document
from avgraph.lang.detection import ENGLISH, language_name, languages_in
from avgraph.text.cleaning import text_id
from avgraph.text.own_words import own_words
from avgraph.text.prose import Prose, left_out_in_words

log = logging.getLogger(__name__)
GROUP_BYTES = 1_000_000


class _Shelf:
    """Texts wait on disk while their labels are sorted. A document's `text` is then its id."""

    def __init__(self, file: IO[bytes], keep_all: bool) -> None:
        self.file, self.places = file, dict[str, tuple[int, int]]()
        self.keep_all, self.left_out = keep_all, Counter[str]()

    def put(self, text: str) -> str:
        if isinstance(text, Prose) and not self.keep_all:  # a file's; tables stay as they are
            prose = own_words(text)
            self.left_out += prose.left_out()
            text = prose.kept()
        if (doc_id := text_id(text)) not in self.places:
            self.places[doc_id] = self.file.tell(), self.file.write(text.encode())
        return doc_id

    def get(self, doc_id: str) -> str:
        start, size = self.places[doc_id]
        self.file.seek(start)
        return self.file.read(size).decode()

    def write_table(self, documents: list[Document], path: Path) -> None:
        with tables.writing(path, tables.DOCUMENTS) as writer:
            waiting = track(documents, "Writing documents")
            for some in batches(waiting, lambda d: self.places[d.text][1], GROUP_BYTES):
                rows = (
                    (d.text, d.author, d.discourse_type, d.source, self.get(d.text)) for d in some
                )
                tables.write_group(writer, tables.from_rows(tables.DOCUMENTS, rows))


def ingest(
    corpus: Path,
    test_corpus: Path | None,
    folder: Path,
    keep_all: bool = False,
    language: str = ENGLISH,
    columns: Mapping[str, str] = USUAL_COLUMNS,
) -> list[str]:
    """Write the documents, their origins and the given pairs. Return what the user should know."""
    if not test_corpus and (two := halves(corpus)) and two[0].name == "primary_set":
        corpus, test_corpus = two
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder) as file:
        shelf, paths = _Shelf(file, keep_all), {"main": corpus, "test": test_corpus}
        corpora = {
            name: read_authored(path, shelf.put, columns=columns)
            for name, path in paths.items()
            if path
        }
        copies: dict[str, list[tuple[str, Document]]] = defaultdict(list)
        for name, read in corpora.items():
            for document in read.documents:
                copies[document.text].append((name, document))
        # The order and the labels of a repeated text must not depend on the order of the files.
        chosen = [min(found, key=_preference)[1] for found in copies.values()]
        chosen.sort(key=lambda d: (d.author, d.text))
        sample = [shelf.get(d.text)[:5000] for d in chosen[:: len(chosen) // 50 + 1]]
        _check_language(sample, language)
        shelf.write_table(chosen, folder / "documents.parquet")
    tables.write_rows(
        folder / "origins.parquet",
        tables.ORIGINS,
        ((d.text, name, c.author, c.origin) for d in chosen for name, c in copies[d.text]),
    )
    tables.write_rows(
        folder / "given_pairs.parquet",
        tables.GIVEN_PAIRS,
        sorted(
            (name, p.id, p.known[0].text, p.questioned.text, p.same)
            for name, read in corpora.items()
            for p in read.problems
        ),
    )
    notes = [note for read in corpora.values() for note in read.notes + _repeats(read)]
    if shelf.left_out:
        notes.append(f"{left_out_in_words(shelf.left_out)} `keep_all: true` keeps them.")
    return notes + (_overlap(corpora["main"], corpora["test"]) if test_corpus else [])


def _check_language(sample: list[str], language: str) -> None:
    codes = Counter(code for text in sample for code in languages_in(text)[:1])
    for code, count in codes.most_common(1):
        if code == language or 2 * count <= len(sample):
            return
        fault = f"The corpus is in {language_name(code)}, but `language` is {language}."
        if language == ENGLISH:  # the default, and the one language whose tagger is not learnt
            raise AvgraphError(f"{fault} Set `language: {code}`.")
        log.warning("Note: %s If that is a mistake, set `language: %s`.", fault, code)


def _preference(copy: tuple[str, Document]) -> tuple[object, ...]:
    name, document = copy
    return name != "test", document.author, document.discourse_type or "", document.source or ""


def _repeats(corpus: Corpus) -> list[str]:
    copies = defaultdict(list)
    for document in corpus.documents:
        copies[document.text].append(document)
    merged, contested = [], []
    for first, *others in copies.values():
        if rival := next((other for other in others if other.author != first.author), None):
            contested.append(f"{first.origin} ({first.author}) = {rival.origin} ({rival.author})")
        else:
            merged += [other.origin for other in others]
    notes = []
    if merged:
        notes.append(f"Merged {counted(len(merged), 'repeated text')}: {listing(merged)}.")
    if contested:
        notes.append(
            f"Found {counted(len(contested), 'text')} under two authors, and will not train on "
            f"such a text: {listing(contested)}."
        )
    return notes


def _overlap(main: Corpus, test: Corpus) -> list[str]:
    known_authors = {document.author for document in main.documents}
    known_texts = {document.text for document in main.documents}
    authors = sorted({str(d.author) for d in test.documents if d.author in known_authors})
    texts = [d.origin for d in test.documents if d.text in known_texts]
    notes = []
    if authors:
        notes.append(
            f"The test corpus shares {counted(len(authors), 'author')} with training: "
            f"{listing(authors)}. Attribution expects that. Verification does not train on them."
        )
    if texts:
        notes.append(
            f"The test corpus shares {counted(len(texts), 'text')} with training, which will "
            f"leave such a text out: {listing(texts)}."
        )
    return notes
