"""One file becomes one text."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path, PurePath
from typing import IO

from avgraph.base.errors import AvgraphError, Refusal
from avgraph.base.progress import track
from avgraph.text.chats.chat import Chat
from avgraph.text.chats.exports import Exports
from avgraph.text.chats.whatsapp import whatsapp_chat
from avgraph.text.cleaning import MOST_CHARACTERS, clean_text, too_long
from avgraph.text.confinement import is_heavy, read_confined, reader_named
from avgraph.text.doubts import with_doubts
from avgraph.text.files import File, files_in, is_archive
from avgraph.text.messages import joined
from avgraph.text.prose import Prose
from avgraph.text.signatures import speaking

_READERS = {
    "web_page:read_page": ".html .htm .xhtml",
    "web:read_markdown": ".md .markdown",
    "web:read_epub": ".epub",
    "tei:read_xml": ".xml .tei",
    "latex:read_latex": ".tex .latex",
    "word:read_word": ".docx .docm",
    "open_document:read_open_document": ".odt .fodt",
    "rtf:read_rtf": ".rtf",
    "pdf:read_pdf": ".pdf",
    "mail:read_mail": ".eml .mht .mhtml",
}
READERS = {suffix: reader for reader, suffixes in _READERS.items() for suffix in suffixes.split()}
TEXT_SUFFIXES = (".txt", ".text", *READERS)
MAILBOX_SUFFIXES = (".mbox", ".mbx")
FORMATS = "plain text, Word, PDF, HTML, TEI, Markdown, LaTeX, ODT, RTF, EPUB and mail"
# A download or an export may hold one of these under any name.
_BEGINNINGS = {
    ".pdf": rb"%PDF-",
    ".rtf": rb"\{\\rtf",
    ".html": rb"(?i:<!doctype html|<html)",
    ".xml": rb"<\?xml |<TEI",
    ".tex": rb"\\documentclass",
    ".eml": rb"(?s:(?=[\w-]+: ).{0,4000}\n(?i:MIME-Version|Content-Type): )",
}
_NOT_READ = """
    .doc .dot .pages .wpd .wps .abw .sxw .one .msg .pst .ost .emlx .mobi .azw .azw3 .fb2 .djvu .xps
    .ps .ppt .pptx .odp .key .xls .xlsx .ods .zip .gz .tar .7z .rar .webarchive .png .jpg .jpeg .gif
    .tif .tiff .heic .webp .svg .mp3 .mp4 .wav .json .ipynb .yaml .yml .rst .adoc .org .rmd .qmd
    .xz .bz2 .zst .xlsm .typ .wiki .bib .srt .vtt .conllu .py .js .css .gdoc .sgml
""".split()
MOST_FILE_BYTES = 300_000_000  # pictures included
MOST_LINES = 500_000


def read_text(path: str | PathLike[str], *, speaker: str | None = None) -> str:
    """Return a file's text, without its markup. docs/texts.md lists the formats.

    Quotations and the like are still in it. The functions that judge a text leave them out.

    Args:
        path: A file or, for an exported chat, also a folder or a ZIP archive.
        speaker: Whose messages to return, of a chat with several senders.

    Raises:
        AvgraphError: The file is missing, damaged, locked, a scan, of a format that is not read,
            or over the limits; or it is a chat, and `speaker` does not name one of its senders.
    """
    prose = read_prose(Path(path), [speaker] if speaker else ())
    for note in prose.notes:
        logging.getLogger(__name__).warning("Note: %s", note)
    return prose


def read_prose(path: Path, speakers: Sequence[str] = ()) -> Prose:
    files = files_in(path)
    exports = Exports(files)
    if path.is_dir() or is_archive(path):
        read = [read_file(file, exports) for file in track(exports.likely(), "Reading")]
    else:
        read = [read_file(files[0], exports)]
        if isinstance(read[0], Prose) and not speakers:
            return read[0]
    chats = [found for found in read if isinstance(found, Chat)]
    if not chats and speakers:
        raise no_chat(path)
    if not chats:
        kind = "a folder" if path.is_dir() else "an archive"
        raise AvgraphError(f"{path} is {kind}, but one text is needed.")
    messages = [message for chat in chats for message in chat.messages]
    if not messages:
        raise AvgraphError(f"{path} is a chat in which nobody wrote any words.")
    chosen = speaking((message.sender for message in messages), speakers, path)
    prose = joined(message.text for message in messages if message.sender in chosen)
    clean_text(prose, path)  # holds it to the limit
    return prose


def no_chat(where: object) -> AvgraphError:
    return AvgraphError(
        f"--speaker is for chats, but {where} holds none as WhatsApp, Telegram or Slack exports it."
    )


def read_file(file: File, exports: Exports) -> Prose | Chat:
    if chat := read_export(file, exports):
        return chat
    prose = read_document(file)
    return whatsapp_chat(prose) or prose


def read_document(file: File) -> Prose:
    with file.open() as stream:
        return read_stream(stream, file.size, str(file.path))


def read_export(file: File, exports: Exports) -> Chat | None:
    with blaming(file.path, file.suffix):
        return exports.read(file)


def read_stream(file: IO[bytes], size: int, name: str) -> Prose:
    """Read an open file, such as an archive's member. The name's suffix tells its format."""
    opening = file.read(5000)
    suffix = _format_of(name, opening)
    if size > (MOST_FILE_BYTES if suffix in READERS else 4 * MOST_CHARACTERS):
        if suffix not in READERS:
            raise too_long(name)
        raise AvgraphError(f"{name} is over the limit of 300 MB. Save its text as .txt.")
    with blaming(name, suffix):
        file.seek(0)
        prose = _parsed(file.read(size), suffix, name)
    clean_text(prose, name)  # holds it to the limit
    if prose.count("\n") > MOST_LINES:
        raise AvgraphError(f"{name} is over the limit of 500,000 lines. Use a part of it.")
    return with_doubts(prose, name)


def _format_of(name: str, opening: bytes) -> str:
    suffix = PurePath(name).suffix.lower()
    if suffix in (*MAILBOX_SUFFIXES, ".csv", ".tsv", ".jsonl", ".ndjson", ".parquet"):
        raise AvgraphError(f"{name}: a {suffix} file is a corpus, but one text is needed here.")
    if suffix in _NOT_READ:
        raise AvgraphError(f"{name}: {suffix} files are not read. Save it as .docx or .txt.")
    if suffix in READERS:
        return suffix
    opening = opening.lstrip(b"\xef\xbb\xbf \r\n")
    return next((kind for kind, mark in _BEGINNINGS.items() if re.match(mark, opening)), ".txt")


def _parsed(data: bytes, suffix: str, name: str) -> Prose:
    # Nothing tells what a PDF will cost, and PDFium cannot be shared by threads.
    if suffix == ".pdf" or (suffix in READERS and is_heavy(data)):
        return read_confined(READERS[suffix], data, name)
    return reader_named(READERS.get(suffix, "plain:read_plain"))(data, name)


@contextmanager
def blaming(path: object, suffix: str) -> Iterator[None]:
    """Put whatever a reader raises on one line that names the file."""
    try:
        yield
    except Refusal as refusal:
        raise AvgraphError(f"{path} {refusal}") from None
    except (AvgraphError, PermissionError, MemoryError):
        raise
    except Exception as error:  # the libraries raise all kinds on a damaged file
        raise AvgraphError(
            f"{path} is damaged, or is not a {suffix} file. Save it again, or as .txt."
        ) from error
