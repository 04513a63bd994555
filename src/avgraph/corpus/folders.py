"""Folders of files, zipped or not: AUTHOR/*.txt, AUTHOR/TYPE/*.txt, AUTHOR_TITLE.txt, or unsigned.

A course's downloads, chats and mailboxes among them name their own authors.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path, PurePosixPath

from avgraph.base.errors import AvgraphError, counted, describe, listing
from avgraph.base.progress import track
from avgraph.corpus.bundles import chat_documents
from avgraph.corpus.downloads import read_download, submissions_in
from avgraph.corpus.records import Corpus, Document, Store, Unread
from avgraph.corpus.table_files import is_table
from avgraph.text.chats.chat import Chat
from avgraph.text.chats.exports import Exports, attachments, names_a_chat
from avgraph.text.cleaning import clean_label
from avgraph.text.files import File, entries, files_in, members
from avgraph.text.reading import MAILBOX_SUFFIXES, TEXT_SUFFIXES, blaming, read_export, read_file
from avgraph.text.signatures import Signature

_HALVES = {"train": "test", "primary_set": "secondary_set"}
_OWN_MARK = re.compile(b'name="generator" content="avgraph"|avgraph_vectors|"avgraph_record"')


def is_text(path: Path) -> bool:
    return path.suffix.lower() in TEXT_SUFFIXES and not is_own_output(path)


def may_hold_texts(path: Path) -> bool:
    """Also tell archives, mailboxes, and the JSON of chats and of PAN's truths."""
    is_container = path.suffix.lower() in (".zip", ".json") and not is_own_output(path)
    return is_container or is_text(path) or is_mailbox(path)


def is_own_output(path: Path) -> bool:
    """Tell a page, a record or a table of vectors that avgraph wrote among the texts."""
    if path.suffix.lower() not in (".html", ".json", ".parquet") or not path.is_file():
        return False
    with path.open("rb") as file:
        if path.suffix.lower() == ".parquet":
            file.seek(max(path.stat().st_size - 2000, 0))
        return bool(_OWN_MARK.search(file.read(2000)))


def is_mailbox(path: Path) -> bool:
    if path.suffix or not path.is_file():
        return path.suffix.lower() in MAILBOX_SUFFIXES and path.is_file()
    with path.open("rb") as file:  # mail programs give theirs no suffix
        return bool(re.match(rb"From \S.*\d{4}\r?\n[\w-]+: ", file.read(500)))


def read_mailbox(path: Path, origin: str, store: Store) -> Corpus:
    """A message's author is its sender's address, and its source is its thread."""
    from avgraph.text.formats.mail import letters

    corpus, empty = Corpus(), []
    with blaming(path, "mailbox"):
        for number, (sender, thread, body) in enumerate(track(letters(path), "Reading"), start=1):
            place = f"{origin}, message {number}"
            author, source = (clean_label(label, place) for label in (sender, thread))
            if body and author:
                sent = Document(store(body), place, author, None, source)
                corpus.documents.append(replace(sent, signature=Signature(author, "mail")))
                corpus.notes += body.notes
            else:
                empty.append(number)
        if not corpus.documents and not empty:
            raise ValueError("no message")
    if empty:
        corpus.notes.append(
            f"Skipped {counted(len(empty), 'message')} of {origin} with no text or no sender: "
            f"{listing(empty)}."
        )
    return corpus


def read_one(path: Path, store: Store) -> Corpus:
    """Read one text, or one chat."""
    file = File.at(path)
    found = read_file(file, Exports([file]))
    if isinstance(found, Chat):
        return Corpus(list(chat_documents({path.name: found}, store)))
    return Corpus([Document(store(found), path.name)], notes=list(found.notes))


def read_folder(folder: Path, store: Store, tolerant: bool = False) -> Corpus:
    """Read every text in a folder or an archive. The folders that hold it name its author and type.

    If `tolerant`, every file in an author's folder is tried, and none raises an error.
    """
    _refuse_split_corpus(folder)
    files = [file for file in files_in(folder) if not is_own_output(file.path)]
    corpus = _read_listing(files, folder, store, tolerant)
    corpus.root = folder
    return corpus


def _read_listing(files: Sequence[File], folder: Path, store: Store, tolerant: bool) -> Corpus:
    if not folder.is_dir():
        files = _unwrapped(files)
        _refuse_zipped_layouts(files, folder)
    submissions, files = submissions_in(files)
    corpus = read_download(submissions, folder, store)
    is_shelf = all(file.suffix == ".zip" for file in files if _is_wanted(file, ".zip"))
    rest = []
    for file in files:
        if inner := _corpus_within(file, is_shelf):
            under = PurePosixPath(file.name_in(folder))
            corpus.add(_read_listing(inner, file.path, store, tolerant), under)
        else:
            rest.append(file)
    corpus.add(_read_files(rest, folder, store, tolerant))
    return corpus


def _read_files(files: Sequence[File], folder: Path, store: Store, tolerant: bool) -> Corpus:
    corpus, exports = Corpus(), Exports(files)
    chats: dict[str, Chat] = {}
    signed, skipped = _are_signed(files), []
    for file in track(files, "Reading"):
        origin = file.name_in(folder)
        names = [file.path.stem.partition("_")[0]] if signed else file.parts[:-1][:2]
        labels = [clean_label(name, origin) for name in names]
        try:
            if is_mailbox(file.path):
                corpus.add(read_mailbox(file.path, origin, store))
                continue
            is_tried = _is_wanted(file) or (tolerant and len(file.parts) > 1)
            found = read_file(file, exports) if is_tried else read_export(file, exports)
        except (AvgraphError, OSError) as error:
            if not tolerant:
                raise
            corpus.unread.append(Unread(next(iter(labels), None), origin, describe(error)))
            continue
        if isinstance(found, Chat):
            chats[origin] = found
        elif found is None:
            skipped.append(origin)
        else:
            corpus.documents.append(Document(store(found), origin, *labels))
            corpus.notes += found.notes
    if skipped:
        corpus.notes.append(
            f"Skipped {counted(len(skipped), 'file')} in {folder.name}, as a README or of a format "
            f"that is not read: {listing(skipped)}."
        )
    _leave_out(corpus, {file.name_in(folder) for file in attachments(files, chats.values())})
    corpus.documents += chat_documents(chats, store)
    return corpus


def _leave_out(corpus: Corpus, attached: set[str]) -> None:
    corpus.unread = [file for file in corpus.unread if file.origin not in attached]
    if texts := [text.origin for text in corpus.documents if text.origin in attached]:
        corpus.documents = [text for text in corpus.documents if text.origin not in attached]
        corpus.notes.append(
            f"Skipped {counted(len(texts), 'file')} that came with a chat, and may be anyone's: "
            f"{listing(texts)}."
        )


def _is_wanted(file: File, *more_suffixes: str) -> bool:
    name = file.path.stem.lower()
    is_readme = len(file.parts) == 1 and name in ("readme", "license", "licence")
    return file.suffix in (*TEXT_SUFFIXES, *more_suffixes) and not is_readme


def _are_signed(files: Iterable[File]) -> bool:
    """stylo and idiolect name each file AUTHOR_TITLE, in one folder."""
    texts = filter(_is_wanted, files)
    return all(len(file.parts) == 1 and re.match("[^_]+_.", file.path.stem) for file in texts)


def _unwrapped(files: Sequence[File]) -> Sequence[File]:
    """A folder that was zipped whole names no author, unless it is one person's."""
    if len({file.parts[0] for file in files}) != 1 or len(files[0].parts) == 1:
        return files
    if any(submission.place == 0 for submission in submissions_in(files)[0]):
        return files
    inside = [file._replace(parts=file.parts[1:]) for file in files]
    has_folders = any(len(file.parts) > 1 for file in inside)
    is_named_alike = files[0].path.parent.parent.stem == files[0].parts[0]
    return _unwrapped(inside) if has_folders or is_named_alike or _are_signed(inside) else files


def _corpus_within(file: File, is_shelf: bool) -> list[File]:
    """List an archive that is a download or a chat, or that stands among archives alone."""
    if file.suffix != ".zip" or file.depth > 1 or is_table(file.path):
        return []
    try:
        inner = members(file._replace(parts=()))
    except AvgraphError:
        if is_shelf:
            raise
        return []
    is_export = submissions_in(inner)[0] or any(names_a_chat(member.path) for member in inner)
    return inner if is_export or (is_shelf and len(file.parts) == 1) else []


def _refuse_zipped_layouts(files: Sequence[File], archive: Path) -> None:
    """Their folders would pass for authors."""
    names = {file.path.name.lower() for file in files}
    folders = {file.parts[0].lower() for file in files if len(file.parts) > 1}
    if {"unknown.txt", "known01.txt"} <= names or _halves_among(folders):
        raise AvgraphError(f"{archive} holds PAN's problems, or a corpus in two halves. Unpack it.")


def halves(folder: Path) -> tuple[Path, Path] | None:
    """Return the training and the test folder, if this holds a corpus in two halves."""
    inside = {e.name.lower(): e for e in entries(folder) if e.is_dir()} if folder.is_dir() else {}
    found = _halves_among(inside)
    return found and (inside[found[0]], inside[found[1]])


def _halves_among(names: Collection[str]) -> tuple[str, str] | None:
    for name, (first, second) in product(names, _HALVES.items()):
        if name.endswith(first) and (test := name.removesuffix(first) + second) in names:
            return name, test
    return None


def _refuse_split_corpus(folder: Path) -> None:
    if found := halves(folder):
        train, test = found
        raise AvgraphError(
            f"{folder} holds the two halves of a corpus, {train.name} and {test.name}, not "
            f"authors. Set `corpus: {train}` and `test_corpus: {test}`."
        )
