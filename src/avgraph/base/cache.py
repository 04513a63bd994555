"""The cache folder, whose entries are whole or absent."""

import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from avgraph.base.files import replacing


def cache_folder() -> Path:
    return Path(os.environ.get("AVGRAPH_CACHE") or user_cache_path("avgraph"))


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """Return the entry's folder. The first process to ask fills it while the others wait."""
    entry = cache_folder() / name
    if not entry.exists():
        entry.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(entry.with_name(f"{name}.lock")):
            if not entry.exists():
                with replacing(entry) as scratch:
                    scratch.mkdir()
                    fill(scratch)
    return entry
