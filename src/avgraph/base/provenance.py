"""What someone needs in order to repeat a run."""

import platform
import subprocess
import time
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from avgraph import __version__

LIBRARIES = ("torch", "torch-geometric", "numpy", "scikit-learn", "nltk", "spacy", "transformers")


def provenance(start: float, corpus_digest: str) -> dict[str, Any]:
    """`start` is the run's first `time.perf_counter()`."""
    return {
        "seconds": round(time.perf_counter() - start, 2),
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "commit": _commit(),
        "corpus_digest": corpus_digest,
        "versions": {"avgraph": __version__, "python": platform.python_version()}
        | {name: _version(name) for name in LIBRARIES},
    }


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def _commit() -> str | None:
    """Return the checkout's commit, marked if its files differ. An installed package has none."""
    root = Path(__file__).parents[3]
    if not (root / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        return subprocess.check_output(command, cwd=root, text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return None
