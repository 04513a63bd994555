"""What commands share: safe printing, and the guard on inputs."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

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


def protect(inputs: Iterable[Path], *outputs: Path) -> None:
    """Refuse to write over an input, by whatever name or link it is reached."""
    existing = [output for output in outputs if output.exists()]
    for path in inputs if existing else ():
        for output in existing:
            if path.exists() and output.samefile(path):
                raise AvgraphError(f"{output} is also an input. Choose another output.")
