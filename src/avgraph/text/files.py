"""The files of a folder or of a ZIP archive. An archive is read in place, and never unpacked."""

import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from avgraph.base.errors import AvgraphError
from avgraph.text.cleaning import clean_label, clean_text

MOST_MEMBERS = 50_000
MOST_GROWTH = 100  # prose shrinks to a third or so
ANY_GROWTH_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 1_000_000_000
MOST_GAINED_BYTES = 200_000_000  # pictures gain nothing, so this bounds the text to be held
LONGEST_NAME = 1000
_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}
_LOCKED, _UTF8_NAME = 0x1, 0x800  # a member's flags


class File(NamedTuple):
    path: Path  # a member's is as if its archive were a folder
    parts: tuple[str, ...]  # of its path below the folder or archive that was listed
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    spent: Counter[str] | None = None  # a member's: what its outermost archive has used up
    depth: int = 0  # the number of archives that it lies in

    @classmethod
    def at(cls, path: Path, folder: Path | None = None) -> "File":
        parts = path.relative_to(folder or path.parent).parts
        size = path.stat().st_size if path.is_file() else 0
        return cls(path, parts, size, partial(_open_file, path))

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def name_in(self, folder: Path) -> str:
        """Return its path from a folder or an archive. A file that stands alone has its name."""
        name = self.path.name if self.path == folder else self.path.relative_to(folder).as_posix()
        return clean_text(name, self.path)

    def read(self, most: int | None = None) -> bytes:
        with self.open() as stream:
            return stream.read(self.size if most is None else most)


def entries(folder: Path) -> list[Path]:
    """List a folder in a fixed order, without what operating systems and editors leave there."""
    return [folder / name for name in sorted(os.listdir(folder)) if not is_litter(name)]


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def files_below(folder: Path, above: frozenset[Path] = frozenset()) -> list[Path]:
    real = Path(os.path.realpath(folder))
    if real in above:  # a link back to a parent
        return []
    return [
        file
        for entry in entries(folder)
        for file in (files_below(entry, above | {real}) if entry.is_dir() else [entry])
    ]


def in_order(name: str) -> list[str]:
    """A key by which 2.txt goes before 10.txt."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+|\.)", name)]


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def files_in(path: Path) -> list[File]:
    """List a folder, an archive or one file."""
    if path.is_dir():
        return [File.at(file, path) for file in files_below(path)]
    return members(File.at(path)._replace(parts=())) if is_archive(path) else [File.at(path)]


def members(archive: File) -> list[File]:
    """List an archive, or refuse it. An archive within another shares that one's limits."""
    with _blaming(archive.path):
        opened = zipfile.ZipFile(io.BytesIO(archive.read()) if archive.depth else archive.path)
    spent = Counter(packed=archive.size) if archive.spent is None else archive.spent
    spent["members"] += len(opened.infolist())
    spent["bytes"] += sum(member.file_size for member in opened.infolist())
    _check_limits(archive.path, spent)
    files = []
    for member in opened.infolist():
        if member.flag_bits & _LOCKED:
            raise AvgraphError(f"{archive.path} is locked with a password. Unpack it yourself.")
        if len(member.filename) > LONGEST_NAME:
            raise AvgraphError(f"{archive.path} holds a name of over {LONGEST_NAME:,} characters.")
        if (parts := _parts_of(member)) and not any(map(is_litter, parts)):
            path = Path(archive.path, "/".join(parts))
            opener = partial(_open_member, opened, member, path)
            depth = archive.depth + 1
            files.append(File(path, archive.parts + parts, member.file_size, opener, spent, depth))
    return sorted(files, key=lambda file: file.parts)


def _check_limits(path: Path, spent: Counter[str]) -> None:
    most_grown = max(MOST_GROWTH * spent["packed"], ANY_GROWTH_BYTES)
    limits = {
        f"{MOST_MEMBERS:,} files": spent["members"] > MOST_MEMBERS,
        "1 GB": spent["bytes"] > MOST_UNPACKED_BYTES,
        f"{MOST_GROWTH} times its size": spent["bytes"] > most_grown,
        "200 MB over its size": spent["bytes"] > spent["packed"] + MOST_GAINED_BYTES,
    }
    for limit, is_past in limits.items():
        if is_past:
            raise AvgraphError(
                f"{path} unpacks to more than the limit of {limit}. "
                "If you trust it, unpack it yourself."
            )


def _parts_of(member: zipfile.ZipInfo) -> tuple[str, ...]:
    """A folder has none."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:  # many programs write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = [clean_label(part, "A name") or "" for part in re.split(r"[/\\]", name)]
    return tuple(part for part in parts if part.strip(".")) if parts[-1] else ()


def _open_file(path: Path) -> IO[bytes]:
    if not path.is_file():
        cause = "is a folder, but one text is needed" if path.is_dir() else "is not a file"
        raise AvgraphError(f"{path} {cause}.")
    return path.open("rb")


@contextmanager
def _open_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path
) -> Iterator[IO[bytes]]:
    # The other methods of packing would unpack a block of any size at once.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise AvgraphError(f"{path} is packed in a rare way. Unpack the archive yourself.")
    with _blaming(path), archive.open(member) as stream:
        yield stream


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (AvgraphError, PermissionError, MemoryError):
        raise
    except Exception as error:  # zipfile raises all kinds on a damaged archive
        raise AvgraphError(f"{path} is damaged. Download or compress the archive again.") from error
