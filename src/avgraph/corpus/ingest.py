"""A corpus, and perhaps a test corpus, become one table of distinct texts."""

from collections import defaultdict
from pathlib import Path

from avgraph.base.errors import counted, listing
from avgraph.corpus import tables
from avgraph.corpus.layouts import read_authored
from avgraph.corpus.records import Corpus, Document
from avgraph.text.cleaning import text_id


def ingest(corpus: Path, test_corpus: Path | None, folder: Path) -> list[str]:
    """Write the documents, their origins and the given pairs. Return what the user should know."""
    corpora = {"main": read_authored(corpus)}
    if test_corpus:
        corpora["test"] = read_authored(test_corpus)
    copies: dict[str, list[tuple[str, Document]]] = defaultdict(list)
    for name, read in corpora.items():
        for document in read.documents:
            copies[document.text].append((name, document))
    ids = {text: text_id(text) for text in copies}
    # The order and the labels of a repeated text must not depend on the order of the files.
    chosen = [min(found, key=_preference)[1] for found in copies.values()]
    chosen.sort(key=lambda d: (d.author, ids[d.text]))
    tables.write_rows(
        folder / "documents.parquet",
        tables.DOCUMENTS,
        ((ids[d.text], d.author, d.discourse_type, d.source, d.text) for d in chosen),
    )
    tables.write_rows(
        folder / "origins.parquet",
        tables.ORIGINS,
        ((ids[d.text], name, c.author, c.origin) for d in chosen for name, c in copies[d.text]),
    )
    tables.write_rows(
        folder / "given_pairs.parquet",
        tables.GIVEN_PAIRS,
        sorted(
            (name, p.id, ids[p.known[0].text], ids[p.questioned.text], p.same)
            for name, read in corpora.items()
            for p in read.problems
        ),
    )
    notes = [note for read in corpora.values() for note in read.notes + _repeats(read)]
    return notes + (_overlap(corpora["main"], corpora["test"]) if test_corpus else [])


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
            f"{listing(authors)}. Attribution expects that, but it flatters verification."
        )
    if texts:
        notes.append(
            f"The test corpus shares {counted(len(texts), 'text')} with training, which will "
            f"leave such a text out: {listing(texts)}."
        )
    return notes
