"""Which files are tables, and their bytes, unpacked within limits."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

from avgraph.base.errors import AvgraphError, listing
from avgraph.text.chats.exports import names_a_chat
from avgraph.text.files import ANY_GROWTH_BYTES, MOST_GROWTH, MOST_UNPACKED_BYTES
from avgraph.text.reading import TEXT_SUFFIXES

_FORMATS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".parquet": "parquet",
    ".xlsx": "excel",
    ".xlsm": "excel",
}
_COMPRESSIONS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
_BAD_LISTING = (zipfile.BadZipFile, UnicodeError, NotImplementedError)
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, *_BAD_LISTING)


def is_table(path: Path) -> bool:
    """Tell a table, compressed or not. A Parquet shard is one too."""
    if not path.is_file():
        return False
    if not _is_zip(path):
        return _format_by_name(path) is not None
    try:
        with zipfile.ZipFile(path) as archive:
            return bool(_tables_in(archive)) and not _holds_texts(archive)
    except _BAD_LISTING:
        return _format_by_name(path.with_suffix("")) is not None


def table_format(path: Path) -> str | None:
    if not _is_zip(path):
        return _format_by_name(path)
    with _blaming(path), zipfile.ZipFile(path) as archive:
        return _format_by_name(PurePath(_only_table(archive, path).filename))


@contextmanager
def unpacked(path: Path) -> Iterator[IO[bytes]]:
    """Open a file. A compressed one is first run through, to refuse it before any work is done."""
    if not _is_zip(path) and path.suffix.lower() not in _COMPRESSIONS:
        with path.open("rb") as file:
            yield file
        return
    with _blaming(path), _unpacking(path) as stream:
        _check_size(stream, path)
    with _unpacking(path) as stream:
        yield stream


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _format_by_name(name: PurePath) -> str | None:
    if name.suffix.lower() in _COMPRESSIONS:
        name = name.with_suffix("")
    return _FORMATS.get(name.suffix.lower())


def _tables_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """macOS adds a hidden twin of each file, and Excel one of each that is open."""
    return [
        member
        for member in archive.infolist()
        if not member.is_dir()
        and PurePath(member.filename).suffix.lower() in _FORMATS
        and not PurePath(member.filename).name.startswith((".", "~$"))
    ]


def _holds_texts(archive: zipfile.ZipFile) -> bool:
    """A table may come with a note, and a class's essays with a table."""
    names = [PurePath(name) for name in archive.namelist()]
    texts = [
        name
        for name in names
        if name.suffix.lower() in TEXT_SUFFIXES
        and not name.name.lower().startswith((".", "readme", "licen"))
    ]
    return len(texts) > 1 or any(map(names_a_chat, names))


def _only_table(archive: zipfile.ZipFile, path: Path) -> zipfile.ZipInfo:
    tables = _tables_in(archive)
    if len(tables) != 1:
        names = listing(member.filename for member in tables)
        raise AvgraphError(f"{path} holds several tables ({names}). Unpack it, and name one.")
    return tables[0]


@contextmanager
def _unpacking(path: Path) -> Iterator[IO[bytes]]:
    if not _is_zip(path):
        with _COMPRESSIONS[path.suffix.lower()](path, "rb") as stream:
            yield stream
        return
    with zipfile.ZipFile(path) as archive, archive.open(_only_table(archive, path)) as stream:
        yield stream


def _check_size(stream: IO[bytes], path: Path) -> None:
    most = max(MOST_GROWTH * path.stat().st_size, ANY_GROWTH_BYTES)
    streamed = table_format(path) == "jsonl"
    size = 0
    while block := stream.read(1 << 20):
        size += len(block)
        if size > most:
            raise AvgraphError(
                f"{path} unpacks to more than the limit of {MOST_GROWTH} times its size. "
                "If you trust it, unpack it yourself."
            )
        if size > MOST_UNPACKED_BYTES and not streamed:
            raise AvgraphError(
                f"{path} unpacks to more than the limit of 1 GB. Save it as JSON Lines or Parquet."
            )


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:  # how zipfile meets a password, or a method that it lacks
        raise AvgraphError(
            f"{path} is locked with a password, or packed in a rare way. Unpack it yourself."
        ) from error
    except _DAMAGE as error:
        if getattr(error, "filename", None):
            raise
        raise AvgraphError(
            f"{path} is damaged, or is not a {path.suffix} file. Copy or compress it again."
        ) from error
