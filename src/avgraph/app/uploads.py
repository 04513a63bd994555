"""What a browser sends becomes files, under their own names where those are safe."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from werkzeug.datastructures import FileStorage

from avgraph.base.errors import describe
from avgraph.base.names import safe_name
from avgraph.text.files import is_litter

MOST_MEGABYTES, MOST_FILES = 500, 5000  # at a time
LIMIT = f"Add up to {MOST_MEGABYTES} MB and {MOST_FILES:,} files at a time."


def unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(other for other in others if not other.exists()) if path.exists() else path


def store(uploads: Iterable[FileStorage], folder: Path) -> dict[str, str]:
    """Save files and folders beside those already there. Return the cause of each failure."""
    homes: dict[str, Path] = {}
    failures = {}
    for upload in uploads:
        parts = [part for part in (upload.filename or "").split("/") if part.strip(".")]
        if not parts or any(map(is_litter, parts)):  # a chooser that was left empty has no name
            continue
        first, *rest = map(safe_name, parts)
        try:
            if rest and first not in homes:
                homes[first] = unused(folder / first)
            path = unused(homes[first].joinpath(*rest) if rest else folder / first)
            path.parent.mkdir(parents=True, exist_ok=True)
            upload.save(path)
        except OSError as error:
            error.filename = None
            failures["/".join(parts)] = f"It could not be stored: {describe(error)}."
    return failures


def file_under(writer: str, file: Path, writers: Path) -> None:
    """Move a file into a writer's folder."""
    target = unused(writers / safe_name(writer) / file.name)
    target.parent.mkdir(parents=True, exist_ok=True)
    file.rename(target)
    _prune(file.parent)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
    _prune(path.parent)


def _prune(folder: Path) -> None:
    """An empty folder would be refused as a corpus. A case's own folder is never empty."""
    with suppress(OSError):
        os.removedirs(folder)
