"""Writing that leaves a whole file or none, and checksums."""

import hashlib
import json
import math
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# On Windows, what is made in a private folder stays private after it is moved out.
_SCRATCH_MODE = 0o700 if os.name == "posix" else 0o777
_ABANDONED = 600  # seconds; a younger scratch folder may be another process's, still in use


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, and move it to `path` if all goes well.

    A folder's entries replace those of the same name. Whatever else `path` holds stays.
    """
    folder = path.parent / f"{_scratch_prefix(path)}{secrets.token_hex(4)}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir(_SCRATCH_MODE)
        scratch = folder / path.name
        yield scratch
        if scratch.is_dir() and path.is_dir():
            for entry in sorted(scratch.iterdir()):
                _move(entry, path / entry.name)
        else:
            _move(scratch, path)
        remove_scratch(path, _ABANDONED)
    except OSError as error:
        if error.errno and (not error.filename or ".partial-" in str(error.filename)):
            error.filename = str(path)  # the scratch name would mean nothing to the user
        raise
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def remove_scratch(path: Path, age: float = -math.inf) -> None:
    """Remove what a killed process left while it wrote `path`, over `age` seconds ago."""
    for folder in path.parent.glob(f"{_scratch_prefix(path)}*"):
        with suppress(FileNotFoundError):  # its writer has just finished
            if time.time() - folder.stat().st_mtime > age:
                shutil.rmtree(folder, ignore_errors=True)


def _scratch_prefix(path: Path) -> str:
    return f".partial-{zlib.crc32(os.fsencode(path.name)):08x}-"


def _move(new: Path, old: Path) -> None:
    if new.is_dir() and old.is_dir():
        shutil.rmtree(old)
    elif new.is_file() and old.is_file():
        shutil.copymode(old, new)
    os.replace(new, old)


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2, sort_keys=True, allow_nan=False) + "\n")


def text_sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: str) -> str:
    """Return a short checksum of some strings."""
    return hashlib.sha256("\n".join(parts).encode(errors="surrogatepass")).hexdigest()[:16]
