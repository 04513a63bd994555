"""Safe printing, which all commands share."""

import json
import sys
import textwrap
from collections.abc import Iterable
from typing import Any


def say(text: str, error: bool = False) -> None:
    """Print a line. A name from a user's file cannot steer the terminal, or fail to encode."""
    stream = sys.stderr if error else sys.stdout
    safe = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
    encoding = stream.encoding or "utf-8"
    print(safe.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def one_line(text: str) -> str:
    """A newline in a file's name could pass for a line of the answer."""
    return text.replace("\n", "\\n")


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False), flush=True)


def note(messages: Iterable[str]) -> None:
    for message in messages:
        say(f"Note: {one_line(message)}", error=True)


def say_paragraphs(paragraphs: Iterable[str]) -> None:
    options: dict[str, Any] = {"break_on_hyphens": False, "break_long_words": False}
    blocks = (p if p.startswith("  ") else textwrap.fill(p, 100, **options) for p in paragraphs)
    say("\n\n".join(blocks))
