"""Which texts may be trained on, and which form a given test set."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from avgraph import tables
from avgraph.errors import counted, listing


class Text(NamedTuple):
    doc_id: str
    author: str
    discourse_type: str | None
    source: str | None


class Usable(NamedTuple):
    main: list[Text]
    test: list[Text]  # empty without a test corpus
    notes: list[str]


def usable_texts(documents: Path, origins: Path, lengths: Path, min_tokens: int) -> Usable:
    """Keep out of training what is too short, under two authors, or also in the test corpus."""
    tokens = tables.read_column(lengths, "tokens")
    claims, names, tested = defaultdict(set), {}, set()
    for doc_id, corpus, author, origin in tables.read_rows(origins):
        claims[doc_id].add(author)
        names[doc_id] = origin
        if corpus == "test":
            tested.add(doc_id)
    texts = [Text(*row) for row in tables.read_rows(documents, *Text._fields)]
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


def by_author(texts: list[Text]) -> dict[str, list[Text]]:
    groups = defaultdict(list)
    for text in texts:
        groups[text.author].append(text)
    return dict(sorted(groups.items()))


def differ_in_type(a: Text, b: Text) -> bool:
    """An unknown type may be paired with any."""
    return a.discourse_type is None or a.discourse_type != b.discourse_type


def crosses_types(texts: list[Text]) -> bool:
    return any(differ_in_type(texts[0], t) or differ_in_type(t, texts[0]) for t in texts[1:])
