"""The state of a long job, saved now and then, from which a killed one goes on."""

import logging
import pickle
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import torch

from avgraph.base.files import digest, file_sha256, remove_scratch, replacing

log = logging.getLogger(__name__)
SECONDS = 300  # between two saves
State = dict[str, Any]


@dataclass
class Checkpoint:
    file: Path
    fingerprint: str  # of the settings, code and data; another job's state is never taken up
    started: float = field(default_factory=time.perf_counter)  # as if it had never stopped
    saved: float = field(default_factory=time.perf_counter)

    @classmethod
    def within(cls, folder: Path, settings_and_code: str, inputs: Iterable[Path]) -> Self:
        return cls(folder / "checkpoint.pt", digest(settings_and_code, *map(file_sha256, inputs)))

    def load(self) -> State | None:
        if not self.file.exists():
            return None
        try:
            found = torch.load(self.file, map_location="cpu", weights_only=True)
        except (RuntimeError, EOFError, OSError, pickle.UnpicklingError):
            log.warning("Note: %s is damaged, so the job starts again.", self.file)
            return None
        if found["fingerprint"] != self.fingerprint:
            return None
        log.warning("Going on from %s.", self.file)
        self.started -= found["seconds"]
        return found["state"]

    def save(self, state: State) -> None:
        seconds = time.perf_counter() - self.started
        with replacing(self.file) as scratch, scratch.open("wb") as file:
            torch.save({"fingerprint": self.fingerprint, "seconds": seconds, "state": state}, file)
        self.saved = time.perf_counter()

    def save_if_due(self, state: Callable[[], State]) -> None:
        if time.perf_counter() - self.saved >= SECONDS:
            self.save(state())

    def remove(self) -> None:
        self.file.unlink(missing_ok=True)
        remove_scratch(self.file)
