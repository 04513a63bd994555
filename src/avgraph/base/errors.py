"""The one error that avgraph raises on purpose, and the wording that messages share."""

from collections.abc import Iterable


class AvgraphError(Exception):
    """Something that the user can mend. The message names the cause and the cure."""


class Refusal(AvgraphError):
    """A reader's complaint, before which its caller puts the file's name."""


def listing(names: Iterable[object], most: int = 5) -> str:
    """Join names for a message, and count those past the first `most`."""
    words = [str(name) for name in names]
    rest = f" and {len(words) - most} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe(error: AvgraphError | OSError) -> str:
    """Put an expected failure on one line."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
