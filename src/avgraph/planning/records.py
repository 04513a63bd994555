"""What a job is told, and the record of it that stays in the results folder."""

import os
from pathlib import Path
from typing import Any, Self

from pydantic import Field

from avgraph.base.files import file_sha256
from avgraph.base.sections import Section


class Order(Section):
    """Snakemake deletes a job's outputs before it starts. So what took long to train is no output
    to Snakemake, and is listed here. Paths are relative to the results folder.
    """

    settings: dict[str, Any]  # a change in these or in the code reruns the job
    code: str
    context: dict[str, Any] = Field(default_factory=dict)  # needed, but no cause of the result
    weights: tuple[str, ...] = ()  # these are retired with the job's outputs
    model: tuple[str, ...] = ()  # and these stay until their successors are whole

    def same_work(self, other: "Order") -> bool:
        return (self.settings, self.code) == (other.settings, other.code)


class FileState(Section):
    sha256: str
    size: int
    modified_ns: int

    @classmethod
    def of(cls, file: Path) -> Self:
        state = file.stat()
        return cls(sha256=file_sha256(file), size=state.st_size, modified_ns=state.st_mtime_ns)

    def describes(self, file: Path) -> bool:
        if not file.is_file():
            return False
        state = file.stat()
        if state.st_size != self.size:
            return False
        return state.st_mtime_ns == self.modified_ns or file_sha256(file) == self.sha256


class Record(Order):
    """A finished job."""

    rule: str
    inputs: list[str]
    outputs: dict[str, FileState]
    finished: str = ""
    avgraph: str = ""

    def is_model(self, path: str) -> bool:
        return any(is_within(path, part) for part in self.model)

    def is_hidden_from_snakemake(self, path: str) -> bool:
        return path in self.weights or self.is_model(path)


def is_within(path: str, file_or_folder: str) -> bool:
    return f"{path}/".startswith(f"{file_or_folder}/")


def relative(path: str | Path, results: Path) -> str:
    return Path(os.path.relpath(path, results)).as_posix()
