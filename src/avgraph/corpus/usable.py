"""Which texts may be trained on, and which form a given test set."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from avgraph.base.errors import counted, listing
from avgraph.corpus import tables
from avgraph.corpus.records import Document


class Usable(NamedTuple):
    main: list[Document]
    test: list[Document]  # empty without a test corpus
    notes: list[str]


def read_documents(table: Path) -> list[Document]:
    rows = tables.read_rows(table, "text", "author", "discourse_type", "source", "doc_id")
    return [Document(text, "", *labels, doc_id=doc_id) for text, *labels, doc_id in rows]


def usable_texts(documents: Path, origins: Path, lengths: Path, min_tokens: int) -> Usable:
    """Keep out of training what is too short, under two authors, or also in the test corpus."""
    tokens = tables.read_column(lengths, "tokens")
    claims, names, tested = defaultdict(set), {}, set()
    for doc_id, corpus, author, origin in tables.read_rows(origins):
        claims[doc_id].add(author)
        names[doc_id] = origin
        if corpus == "test":
            tested.add(doc_id)
    texts = read_documents(documents)
    test = [text for text in texts if text.doc_id in tested]
    main = [text for text in texts if text.doc_id not in tested]
    notes = []
    for group, fate in ((main, "left out of training"), (test, "left unanswered in testing")):
        if short := [names[text.doc_id] for text in group if tokens[text.doc_id] < min_tokens]:
            notes.append(
                f"{counted(len(short), 'text')} under {min_tokens} tokens, {fate}: "
                f"{listing(short, 20)}."
            )
    main = [t for t in main if tokens[t.doc_id] >= min_tokens and len(claims[t.doc_id]) == 1]
    return Usable(main, test, notes)


def by_author(texts: list[Document]) -> dict[str, list[Document]]:
    groups = defaultdict(list)
    for text in texts:
        groups[str(text.author)].append(text)
    return dict(sorted(groups.items()))


def differ_in_type(a: Document, b: Document) -> bool:
    """An unknown type may be paired with any."""
    return a.discourse_type is None or a.discourse_type != b.discourse_type


def crosses_types(texts: list[Document]) -> bool:
    return any(differ_in_type(texts[0], t) or differ_in_type(t, texts[0]) for t in texts[1:])
