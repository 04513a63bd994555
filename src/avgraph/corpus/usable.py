"""Which texts may be trained on, and which form a given test set."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from avgraph.base.errors import counted, listing
from avgraph.base.shards import WHOLE, Shard
from avgraph.corpus import tables
from avgraph.corpus.records import Document, texts_of_each_author

TEXTS_EACH = 8  # the fewest of one author that are kept when a corpus is too large


class Usable(NamedTuple):
    main: list[Document]
    test: list[Document]  # empty without a test corpus
    notes: list[str]


def read_labels(table: Path) -> list[Document]:
    """Return the documents without their texts, which a large corpus has no room for."""
    rows = tables.read_rows(table, "author", "discourse_type", "source", "doc_id")
    return [Document("", "", *labels, doc_id=doc_id) for *labels, doc_id in rows]


def stream_texts(
    table: Path, only: Collection[str] | None = None, shard: Shard = WHOLE
) -> Iterator[tuple[str, str]]:
    for group in tables.groups(table, "doc_id", "text", only=only, shard=shard):
        yield from zip(group["doc_id"].to_pylist(), group["text"].to_pylist(), strict=True)


def with_texts(documents: list[Document], table: Path) -> list[Document]:
    texts = dict(stream_texts(table, [document.doc_id for document in documents]))
    return [replace(document, text=texts[document.doc_id]) for document in documents]


def usable_texts(documents: Path, origins: Path, lengths: Path, min_tokens: int) -> Usable:
    """Keep out of training what is too short, under two authors, or also in the test corpus.

    The documents come without their texts.
    """
    tokens = tables.read_column(lengths, "tokens")
    claims, names, tested = defaultdict(set), {}, set()
    for doc_id, corpus, author, origin in tables.read_rows(origins):
        claims[doc_id].add(author)
        names[doc_id] = origin
        if corpus == "test":
            tested.add(doc_id)
    texts = read_labels(documents)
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


def apart_from_test(usable: Usable) -> Usable:
    """Verification is about unseen authors, so no author of the test corpus is trained on."""
    tested = {text.author for text in usable.test}
    shared = sorted({str(text.author) for text in usable.main if text.author in tested})
    if not shared:
        return usable
    note = (
        f"Left out of training, for being in the test corpus too: {counted(len(shared), 'author')} "
        f"({listing(shared)})."
    )
    main = [text for text in usable.main if text.author not in tested]
    return Usable(main, usable.test, [*usable.notes, note])


def verifiers_texts(usable: Usable, most: int, seed: int) -> Usable:
    main, test, notes = apart_from_test(usable)
    kept = manageable(main, most, seed)
    if len(kept) < len(main):
        notes = [*notes, f"using {len(kept)} of {len(main)} texts (`verifier.max_texts`)."]
    return Usable(kept, test, notes)


def has_test_corpus(origins: Path) -> bool:
    return ("test",) in tables.read_rows(origins, "corpus")


def by_author(texts: list[Document]) -> dict[str, list[Document]]:
    return dict(sorted(texts_of_each_author(texts).items()))


def manageable(texts: list[Document], most: int, seed: int) -> list[Document]:
    """Return at most `most` texts, drawn evenly from as many authors as can have several each."""
    if len(texts) <= most:
        return texts
    generator = random.Random(seed)
    groups = sorted(by_author(texts).values(), key=lambda group: -min(len(group), TEXTS_EACH))
    room = np.cumsum([min(len(group), TEXTS_EACH) for group in groups]) <= most
    shuffled = [generator.sample(group, len(group)) for group in groups[: room.sum()]]
    turns = sorted((turn, text.doc_id) for group in shuffled for turn, text in enumerate(group))
    kept = {doc_id for _, doc_id in turns[:most]}
    return [text for text in texts if text.doc_id in kept]


def differ_in_type(a: Document, b: Document) -> bool:
    """An unknown type may be paired with any."""
    return a.discourse_type is None or a.discourse_type != b.discourse_type


def share_source(a: Document, b: Document) -> bool:
    """Two texts from one book, thread or day are no fair pair."""
    return a.source is not None and a.source == b.source
