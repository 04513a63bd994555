"""The case command that is running, of which its record and its pages give an account."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Run:
    command: str
    arguments: list[Path]
    options: dict[str, Any]  # by their flags, defaults included
    inputs: list[Path]  # files and folders
    outputs: list[Path]
    models: set[Path] = field(default_factory=set)  # the folders of those that were used


_RUN: ContextVar[Run | None] = ContextVar("run", default=None)


@contextmanager
def running(run: Run) -> Iterator[None]:
    token = _RUN.set(run)
    try:
        yield
    finally:
        _RUN.reset(token)


def current_run() -> Run | None:
    """There is none in a Python program."""
    return _RUN.get()


def note_model(folder: Path | None) -> None:
    """A model that was learnt from the case's own texts has no folder."""
    if folder and (run := current_run()):
        run.models.add(folder)
