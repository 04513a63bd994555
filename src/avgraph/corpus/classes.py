"""A class's earlier and new texts, and who is who in them. One bad file must not stop the rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from avgraph.base.errors import counted, listing
from avgraph.corpus.gathering import NO_ALIASES, read_each
from avgraph.corpus.matching import Aliases, matched
from avgraph.corpus.records import Corpus, Document, Unread


@dataclass(frozen=True)
class Match:
    """One writer.

    Attributes:
        writer: The name in the answer.
        found: The names under which the texts were found. An alias takes any of them.
        known: The files of the earlier texts, whether or not they could be read.
        new: The same, of the new texts.
    """

    writer: str
    found: list[str]
    known: list[str]
    new: list[str]

    @property
    def is_matched(self) -> bool:
        return bool(self.known and self.new)


@dataclass(frozen=True)
class Roll:
    known: Corpus
    new: Corpus
    matches: list[Match]
    notes: list[str]

    @classmethod
    def of(cls, known: Corpus, new: Corpus, aliases: Aliases = NO_ALIASES) -> Self:
        """This may be given another roll's corpora, to try other aliases."""
        named = matched([known, new], aliases)
        earlier, later = map(_by_writer, named)
        matches = [
            Match(
                writer,
                sorted({str(entry.found) for entry in earlier[writer] + later[writer]}),
                [entry.origin for entry in earlier[writer]],
                [entry.origin for entry in later[writer]],
            )
            for writer in sorted(earlier.keys() | later.keys())
        ]
        notes = [note for corpus in named for note in corpus.notes]
        notes += (f"Skipped an earlier text: {file.cause}" for file in known.unread)
        notes += (file.note for file in new.unread if not file.author)
        return cls(named[0], replace(named[1], notes=new.notes), matches, notes)


def _by_writer(corpus: Corpus) -> dict[str, list[Document | Unread]]:
    groups = defaultdict(list)
    for entry in corpus.entries():
        if entry.author:
            groups[entry.author].append(entry)
    return groups


def read_roll(known: Sequence[Path], new: Sequence[Path], aliases: Aliases = NO_ALIASES) -> Roll:
    earlier, later = read_class(known), read_class(new)
    return Roll.of(without_new(earlier, later), later, aliases)


def read_class(paths: Sequence[Path]) -> Corpus:
    return read_each(paths, signed=True, tolerant=True)


def without_new(known: Corpus, new: Corpus) -> Corpus:
    """A folder of all of a course's downloads has the new one too, which is no earlier text."""
    asked = {text.origin for text in new.documents if text.signature}
    earlier = [text for text in known.documents if text.origin not in asked]
    if earlier and (own := [text.origin for text in known.documents if text.origin in asked]):
        note = f"Skipped {counted(len(own), 'earlier text')} as the new ones: {listing(own, 2)}."
        return replace(known, documents=earlier, notes=[*known.notes, note])
    return known
