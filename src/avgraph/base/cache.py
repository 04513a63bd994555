"""The cache folder, whose entries are whole or are made again."""

import errno
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing

SIZES = ".sizes.json"  # in each entry: a copy or a crash may cut a file that was whole
_UNWRITABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR, errno.ENOSPC, errno.EDQUOT)


def cache_folder() -> Path:
    return Path(os.environ.get("AVGRAPH_CACHE") or user_cache_path("avgraph"))


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """Return the entry's folder. The first process to ask fills it while the others wait."""
    entry = cache_folder() / name
    if _is_whole(entry):
        return entry
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(entry.with_name(f"{name}.lock")):
            if not _is_whole(entry):
                _fill(entry, fill)
    except OSError as error:
        if error.errno not in _UNWRITABLE:
            raise
        raise AvgraphError(
            f"{name} cannot be written to the cache, {entry.parent}: {error.strerror}. "
            "Set AVGRAPH_CACHE to a folder that can be."
        ) from error
    return entry


def require_snakemakes_cache() -> None:
    """Snakemake stops with a traceback if it cannot write its own cache, as in a read-only home."""
    folder = user_cache_path("snakemake", "snakemake")
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise AvgraphError(
            f"Snakemake cannot write its cache, {folder}. "
            "Set XDG_CACHE_HOME to a folder that can be written."
        )


@contextmanager
def blaming_download(folder: Path) -> Iterator[None]:
    """Name the folder if what it holds cannot be loaded. One with no list of sizes may be cut."""
    try:
        yield
    except (AvgraphError, PermissionError, MemoryError, ImportError):
        raise
    except Exception as error:  # each library has its own
        cache = cache_folder()
        if folder.is_relative_to(cache):
            folder = cache / folder.relative_to(cache).parts[0]
        raise AvgraphError(f"{folder} is damaged. Delete that folder, and run again.") from error


def _is_whole(entry: Path) -> bool:
    """An entry with no list of sizes is an earlier release's or the user's own, and is trusted."""
    if not (entry / SIZES).exists():
        return entry.is_dir() and any(entry.iterdir())
    try:
        sizes = json.loads((entry / SIZES).read_bytes())
        return all((entry / name).stat().st_size == size for name, size in sizes.items())
    except (ValueError, FileNotFoundError):
        return False


def _fill(entry: Path, fill: Callable[[Path], None]) -> None:
    with replacing(entry) as scratch:
        scratch.mkdir()
        fill(scratch)
        files = [file for file in scratch.rglob("*") if file.is_file()]
        sizes = {file.relative_to(scratch).as_posix(): file.stat().st_size for file in files}
        (scratch / SIZES).write_text(json.dumps(sizes))
        if entry.exists():
            shutil.rmtree(entry)
