"""Read a case's texts with the commands' own readers, in the case's folder, and judge nothing."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from avgraph.app.arranging import LOOSE, arrange
from avgraph.app.questions import Question, Slot
from avgraph.app.review import WRITERS, Contents, Name, Review, Text
from avgraph.app.uploads import remove
from avgraph.base.errors import AvgraphError, describe
from avgraph.base.progress import track
from avgraph.corpus.folders import read_folder, read_one
from avgraph.corpus.gathering import read_each
from avgraph.corpus.matching import matched
from avgraph.corpus.records import Corpus, in_memory
from avgraph.reporting.pages import with_joined_cuts
from avgraph.text.chats.chat import APPS
from avgraph.text.files import files_below, is_archive
from avgraph.text.own_words import own_words
from avgraph.text.signatures import names_of

MOST_LISTED = 1000  # texts of a slot


def review(question: Question, aliases: dict[str, str], previews: Path) -> Review:
    """`previews` gets each listed text as it was read, with its cuts."""
    found = Review({slot.name: Contents() for slot in question.slots})
    corpora = {}
    for slot in question.slots:
        keeps_unread = question.command == "screen"  # whose table has a row for each
        corpora[slot.name] = _read_slot(slot, found.slots[slot.name], keeps_unread)
    if signed := [slot for slot in question.slots if slot.holds == "writers"]:
        named = _match([corpora[slot.name] for slot in signed], aliases, found)
        corpora |= {slot.name: corpus for slot, corpus in zip(signed, named, strict=True)}
        found.names = list(_names(signed, named))
    for earlier in list(previews.iterdir()):
        earlier.unlink()
    numbers = count()
    for slot in question.slots:
        _list(corpora[slot.name], found.slots[slot.name], previews, numbers)
        found.slots[slot.name].senders = _senders(slot, corpora[slot.name])
    return found


def _senders(slot: Slot, corpus: Corpus) -> list[str]:
    if slot.holds in ("corpus", "writers"):
        return []
    signatures = [text.signature for text in corpus.documents if text.signature]
    if slot.is_one_each:  # a download's texts each get an answer, but a chat is one text
        signatures = [signature for signature in signatures if signature.platform in APPS]
    return sorted(set(names_of(signatures).values()))


def _read_slot(slot: Slot, contents: Contents, keeps_unread: bool) -> Corpus:
    """A file that would stop the command is taken out of the case."""
    whole = Corpus()
    arrange(slot)
    for source in sorted(Path().glob(f"{slot.name}/*")):
        try:
            whole.add(_read_source(slot, source))
        except (AvgraphError, OSError) as error:
            contents.refused |= _causes_within(source) or {source.as_posix(): describe(error)}
            remove(source)
    for file in whole.unread:
        if Path(file.origin).is_file() and not keeps_unread:
            contents.refused[Path(file.origin).as_posix()] = file.cause
            remove(Path(file.origin))
        else:
            contents.faults[Path(file.origin).as_posix()] = file.cause
    contents.notes = list(dict.fromkeys(whole.notes))
    whole.notes.clear()
    return whole


def _causes_within(source: Path) -> dict[str, str]:
    """The user gave single files, and never saw the folder that they were put in."""
    causes = {}
    files = files_below(source) if source.name in (LOOSE, WRITERS) and source.is_dir() else []
    for file in files:
        try:
            read_one(file, in_memory)
        except (AvgraphError, OSError) as error:
            causes[file.as_posix()] = describe(error)
    return causes if len(causes) == len(files) else {}


def _read_source(slot: Slot, source: Path) -> Corpus:
    if slot.holds in ("corpus", "writers"):
        return read_each([source], signed=slot.holds == "writers", tolerant=True)
    corpus = Corpus()
    if source.is_dir() or is_archive(source):
        corpus.add(read_folder(source, in_memory, tolerant=True), source)
    else:
        corpus.add(read_one(source, in_memory), source.parent)
    if not corpus.documents and not corpus.unread:
        raise AvgraphError(f"{source} holds no text that avgraph can read.")
    return corpus


def _match(corpora: Sequence[Corpus], aliases: dict[str, str], found: Review) -> list[Corpus]:
    plain = matched(corpora, {})
    names = {entry.found for corpus in plain for entry in corpus.entries()}
    found.aliases = {name: writer for name, writer in aliases.items() if name in names}
    named = matched(corpora, found.aliases)
    found.notes = list(named[-1].notes)
    return named


def _names(slots: Sequence[Slot], corpora: Sequence[Corpus]) -> Iterator[Name]:
    writers = {entry.found: entry.author for corpus in corpora for entry in corpus.entries()}
    tallies = [Counter(text.found for text in corpus.documents) for corpus in corpora]
    present = [{text.author for text in corpus.documents} for corpus in corpora]
    for name, writer in writers.items():
        absent = (slot.title for slot, own in zip(slots, present, strict=True) if writer not in own)
        if name and writer:
            yield Name(name, writer, [tally[name] for tally in tallies], next(absent, None))


def _list(corpus: Corpus, contents: Contents, previews: Path, numbers: Iterator[int]) -> None:
    contents.count = len(corpus.documents)
    contents.words = sum(len(document.text.split()) for document in corpus.documents)
    for document in track(corpus.documents[:MOST_LISTED], "Finding what is not the writer’s"):
        prose = own_words(document.text, keep_all=False)
        number = next(numbers)
        (previews / f"{number}.json").write_text(json.dumps(list(with_joined_cuts(prose).parts())))
        contents.texts.append(
            Text(
                document.origin.replace("\\", "/"),
                document.author,
                len(prose.split()),
                dict(prose.left_out()),
                prose.notes,
                number,
                os.path.isfile(document.origin),
            )
        )
    beside_a_text = {doubt for text in contents.texts for doubt in text.doubts}
    contents.notes = [note for note in contents.notes if note not in beside_a_text]
