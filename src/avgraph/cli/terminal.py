"""What commands share: safe printing, and the guard on inputs."""

import json
import sys
import textwrap
from collections.abc import Iterable
from itertools import filterfalse, product
from pathlib import Path
from typing import Any

from avgraph.base.errors import AvgraphError


def say(text: str, error: bool = False) -> None:
    """Print a line. A name from a user's file cannot steer the terminal, or fail to encode."""
    stream = sys.stderr if error else sys.stdout
    safe = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
    encoding = stream.encoding or "utf-8"
    print(safe.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False), flush=True)


def note(messages: Iterable[str]) -> None:
    for message in messages:
        say(f"Note: {message}", error=True)


def say_paragraphs(paragraphs: Iterable[str]) -> None:
    options: dict[str, Any] = {"break_on_hyphens": False, "break_long_words": False}
    blocks = (p if p.startswith("  ") else textwrap.fill(p, 100, **options) for p in paragraphs)
    say("\n\n".join(blocks))


def protect(inputs: Iterable[Path | None], *outputs: Path | None) -> None:
    """Refuse to write over an input, by whatever name or link it is reached.

    In a folder, the inputs are the files that would be read. A page that avgraph wrote is none.
    """
    from avgraph.corpus.folders import files_below, is_own_output

    existing = [output for output in outputs if output and output.is_file()]
    for given in filter(None, inputs) if existing else ():
        below = files_below(given) if given.is_dir() else []
        for path, output in product([given, *filterfalse(is_own_output, below)], existing):
            if path.exists() and output.samefile(path):
                raise AvgraphError(f"{output} is also an input. Choose another output.")
