"""The files of one side of a case. Their folders say nothing of who wrote them."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.corpus.bundles import as_one, together
from avgraph.corpus.folders import read_folder, read_one
from avgraph.corpus.records import Corpus, Document, in_memory
from avgraph.text.chats.chat import APPS
from avgraph.text.files import is_archive
from avgraph.text.messages import BARE_MESSAGE, LONGEST_MESSAGE, message_places
from avgraph.text.prose import Messages
from avgraph.text.reading import FORMATS, no_chat
from avgraph.text.signatures import speaking


def read_case(
    known: Sequence[Path], questioned: Path, speakers: Sequence[str] = ()
) -> tuple[Corpus, Corpus]:
    """Read the two sides, file by file. Of several speakers, the last is the questioned one."""
    ours = Corpus()
    for path in known:
        ours.add(_read(path, leave_out=questioned))
    theirs = _read(questioned)
    _require_chat(speakers, [*ours.documents, *theirs.documents], "this case")
    ours = _spoken(ours, speakers[:-1] or speakers, listing(known))
    theirs = _spoken(theirs, speakers[-1:], questioned)
    texts = [text.text for text in theirs.documents]
    if len(texts) > 1 and not message_places(texts, LONGEST_MESSAGE):
        raise AvgraphError(
            f"{questioned} holds {len(texts):,} texts, but one text is needed. Only short "
            "messages count together."
        )
    return ours, theirs


def read_questioned(paths: Sequence[Path], speakers: Sequence[str] = ()) -> Corpus:
    """Read texts that each get an answer. A chat is one text, as is a folder of bare messages."""
    read = {path: _read(path) for path in paths}
    _require_chat(speakers, [t for some in read.values() for t in some.documents], listing(paths))
    whole = Corpus()
    for path, corpus in read.items():
        signatures = filter(None, (text.signature for text in corpus.documents))
        if speakers or any(signature.platform in APPS for signature in signatures):
            corpus = _spoken(corpus, speakers, path)
        else:
            corpus.notes += (file.note for file in corpus.unread)
        texts = corpus.documents
        # Texts that could be answered alone may be by different people.
        if message_places([text.text for text in texts], BARE_MESSAGE):
            corpus.documents = together(texts)
        if len(corpus.documents) == 1 and isinstance(corpus.documents[0].text, Messages):
            corpus.documents = [replace(corpus.documents[0], origin=str(path))]
        whole.add(corpus)
        whole.notes += joined_notes(texts, corpus.documents)
    return whole


def questioned_text(side: Corpus) -> Document:
    return as_one(together(side.documents))


def joined_notes(before: Sequence[Document], after: Sequence[Document]) -> list[str]:
    files = [text for text in before if text not in after and not isinstance(text.text, Messages)]
    names = listing((text.origin for text in files), 2)
    return [f"{len(files):,} short texts count together, as one: {names}."] if files[1:] else []


def _read(path: Path, leave_out: Path | None = None) -> Corpus:
    is_many = path.is_dir() or is_archive(path)
    read = read_folder(path, in_memory) if is_many else read_one(path, in_memory)
    corpus = Corpus()
    corpus.add(read, read.root or path.parent)
    # A text carries its own notes into the answer.
    carried = {note for text in corpus.documents for note in getattr(text.text, "notes", ())}
    corpus.notes = [note for note in corpus.notes if note not in carried]
    if leave_out and is_many and os.path.realpath(leave_out) != os.path.realpath(path):
        _drop_questioned(corpus, leave_out)
    if not corpus.documents:
        cause = corpus.unread[0].cause if corpus.unread else f"The formats are {FORMATS}."
        raise AvgraphError(f"{path} holds no text to use. {cause}")
    return corpus


def _drop_questioned(corpus: Corpus, questioned: Path) -> None:
    real = os.path.realpath(questioned)
    origins = (text.origin for text in corpus.documents)
    if own := [name for name in origins if Path(os.path.realpath(name)).is_relative_to(real)]:
        corpus.documents = [text for text in corpus.documents if text.origin not in own]
        count = counted(len(own), "file")
        corpus.notes.append(f"Skipped {count} as the questioned text: {listing(own)}.")


def _require_chat(speakers: Sequence[str], texts: Sequence[Document], where: object) -> None:
    if speakers and not any(text.signature for text in texts):
        raise no_chat(where)


def _spoken(corpus: Corpus, speakers: Sequence[str], where: object) -> Corpus:
    """Keep what the speakers signed, and what nobody did."""
    signatures = [text.signature for text in corpus.documents if text.signature]
    chosen = {None, *speaking(signatures, speakers if signatures else (), where)}
    lost = [file.note for file in corpus.unread if file.signature in chosen]
    texts = [text for text in corpus.documents if text.signature in chosen]
    return Corpus(texts, notes=corpus.notes + lost)
