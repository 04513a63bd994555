"""The record of a case: all that its answer depends on, and that answer."""

import json
import math
import os
import platform
import re
from collections.abc import Iterator
from datetime import date
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import Any, Literal, Self

from pydantic import BaseModel

from avgraph import __version__
from avgraph.base.errors import AvgraphError
from avgraph.base.files import file_sha256, write_text
from avgraph.base.record import Run
from avgraph.corpus.folders import is_own_output
from avgraph.models.builtin import FOLDERS
from avgraph.text.files import files_below

# Sentences name paths, and their wording may change. Each warning's code stands for it.
WORDING = ("warnings", "model", "caveat", "version")
PATHS = ("file", "known_files")  # the keys that hold them
TOLERANCE = 1e-4  # processors round differently


class Record(BaseModel):
    """Its paths are relative to the folder that it is saved in."""

    avgraph_record: Literal[1]  # the format
    version: str
    date: str
    libraries: dict[str, str]
    command: str
    arguments: list[str]
    options: dict[str, Any]
    models: dict[str, str]  # the SHA-256 of each model.json, which holds that of the weights
    inputs: dict[str, str]  # each file's SHA-256
    answer: Any

    @classmethod
    def of(cls, run: Run, answer: object, folder: Path) -> Self:
        return cls(
            avgraph_record=1,
            version=__version__,
            date=date.today().isoformat(),
            libraries=libraries(),
            command=run.command,
            arguments=_spelt(run.arguments, folder),
            options={flag: _spelt(value, folder) for flag, value in run.options.items()},
            models=dict(model_checksum(model, folder) for model in sorted(run.models)),
            inputs=dict(_input_checksums(run, folder)),
            answer=_essence(json.loads(json.dumps(answer)), run.inputs, folder),
        )

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate(json.loads(path.read_bytes()))
        except (ValueError, RecursionError):
            raise AvgraphError(
                f"{path} is not a record that this avgraph can read. Make one with --record."
            ) from None

    def write(self, path: Path) -> None:
        write_text(path, json.dumps(dict(self), indent=2, ensure_ascii=False) + "\n")

    def command_line(self) -> list[str]:
        """Return the arguments that run the command again, in the record's folder."""
        words = []
        for flag, value in self.options.items():
            for each in value if isinstance(value, list) else [value]:
                if each is True:
                    words.append(flag)
                elif not is_unset(each):
                    words.append(f"{flag}={each}")
        if any(argument.startswith("-") for argument in self.arguments):
            words.append("--")
        return words + self.arguments

    def changed_inputs(self, folder: Path) -> Iterator[str]:
        for name, checksum in self.inputs.items():
            if not (folder / name).is_file():
                yield f"The input {name} is missing."
            elif file_sha256(folder / name) != checksum:
                yield f"The input {name} has changed."

    def differences(self, again: "Record") -> Iterator[str]:
        """Name what else is different in the record of a second run."""
        for name in sorted(again.inputs.keys() - self.inputs.keys()):
            yield f"The input {name} is new."
        for name in sorted(self.models.keys() | again.models.keys()):
            if self.models.get(name) != again.models.get(name):
                yield f"The model differs: {name} does not have the recorded checksum."
        may_grow = self.version != again.version
        for place, then, now in _unequal(self.answer, again.answer, "answer", may_grow):
            yield f"The answer differs: {place} was {_brief(then)}, and is now {_brief(now)}."


def is_unset(value: object) -> bool:
    return value is False or value in (None, "", [])


def libraries() -> dict[str, str]:
    used = {name: version(name) for name in ("numpy", "unidecode")}
    return {"Python": platform.python_version()} | used


def model_checksum(model: Path, folder: Path) -> tuple[str, str]:
    name = f"builtin/{model.name}" if model in FOLDERS.values() else relative(model, folder)
    return f"{name}/model.json", file_sha256(model / "model.json")


def relative(path: Path, folder: Path) -> str:
    # A link to a file keeps its own name, which tells the format.
    real = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(real, folder.resolve())).as_posix()
    except ValueError:  # on another of Windows's drives
        return real.as_posix()


def _spelt(value: Any, folder: Path) -> Any:
    if isinstance(value, list | tuple):
        return [_spelt(each, folder) for each in value]
    return relative(value, folder) if isinstance(value, Path) else value


def _input_checksums(run: Run, folder: Path) -> Iterator[tuple[str, str]]:
    outputs = [output.resolve() for output in run.outputs]
    for given in run.inputs:
        name = PurePath(relative(given, folder))
        inside = [output for output in outputs if given.resolve() in output.parents]
        for file in files_below(given) if given.is_dir() else [given]:
            is_output = is_own_output(file) or any(map(file.resolve().is_relative_to, inside))
            if file.is_file() and (file == given or not is_output):
                yield (name / file.relative_to(given)).as_posix(), file_sha256(file)


def _essence(answer: Any, inputs: list[Path], folder: Path) -> Any:
    """Drop an answer's sentences, and respell its paths."""
    if isinstance(answer, list):
        return [_essence(each, inputs, folder) for each in answer]
    if not isinstance(answer, dict):
        return answer
    return {
        key: (_respelt if key in PATHS else _essence)(value, inputs, folder)
        for key, value in answer.items()
        if key not in WORDING
    }


def _respelt(place: Any, inputs: list[Path], folder: Path) -> Any:
    if isinstance(place, list):
        return [_respelt(each, inputs, folder) for each in place]
    for given in inputs:
        if place and Path(place).is_relative_to(given):
            return PurePath(relative(given, folder), Path(place).relative_to(given)).as_posix()
        if place and place.startswith(f"{given}, "):  # a line of a table, or a part of a chat
            return relative(given, folder) + place.removeprefix(str(given))
    return place


def _unequal(then: Any, now: Any, place: str, may_grow: bool) -> Iterator[tuple[str, Any, Any]]:
    """If `may_grow`, a key that only the second answer has is no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then if may_grow else then | now:
            yield from _unequal(then.get(key), now.get(key), f"{place}.{key}", may_grow)
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for number, (old, new) in enumerate(zip(then, now, strict=True)):
            yield from _unequal(old, new, f"{place}[{number}]", may_grow)
    elif isinstance(then, float) and isinstance(now, float):
        if not math.isclose(then, now, abs_tol=TOLERANCE):
            yield place, then, now
    elif then != now:
        is_path = re.split(r"\W", place.rpartition(".")[2])[0] in PATHS
        if not is_path or _name(then) != _name(now):
            yield place, then, now


def _name(place: object) -> str:
    """A place in a table may be given without its folder, so only the last part is compared."""
    return PurePath(str(place).replace("\\", "/")).name


def _brief(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else f"{text[:79]}…"
