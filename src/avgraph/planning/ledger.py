"""A results folder's own account of which files the workflow wrote there, and from what.

It does not rest on `.snakemake/`, on the spelling of paths or on files' times, so it holds for a
copy too. Nothing that it does not list is ever moved or replaced.
"""

import json
import logging
import os
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic import ValidationError

from avgraph import __version__
from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.files import remove_scratch, write_json
from avgraph.planning.records import FileState, Order, Record, is_within, relative

log = logging.getLogger(__name__)
PROVENANCE, RETIRED = "provenance", "retired"
# A change in one of these is damage. One in a table, a figure or a page is its user's own work.
DATA_SUFFIXES = (".parquet", ".safetensors", ".json", ".jsonl")


@contextmanager
def claim(results: Path, job: str, paths: Collection[str]) -> Iterator[None]:
    """Say what a job is writing, so that a later run knows those files if it never finishes."""
    file = results / PROVENANCE / f"{job}.running"
    write_json(file, sorted(paths))
    before = _modified(results, paths)
    try:
        yield
    except BaseException:
        if _modified(results, paths) == before:
            write_json(file, [])  # it wrote nothing, but Snakemake has deleted its outputs
        raise
    file.unlink()


def _modified(results: Path, paths: Iterable[str]) -> dict[str, int]:
    files = {path: results / path for path in paths}
    return {path: file.stat().st_mtime_ns for path, file in files.items() if file.exists()}


class Ledger:
    """A job is named as its log is. Paths are relative to the results folder."""

    def __init__(self, results: Path) -> None:
        self.results = results
        self.records: dict[str, Record] = {}
        for file in sorted((results / PROVENANCE).rglob("*.json")):
            with suppress(ValidationError, FileNotFoundError):
                job = relative(file, results / PROVENANCE).removesuffix(".json")
                self.records[job] = Record.model_validate_json(file.read_bytes())

    def restore_times(self) -> None:
        """Give unchanged files the times at which they were written, which Snakemake compares."""
        now = time.time_ns()  # another machine's clock may have been ahead
        hidden = {
            p for r in self.records.values() for p in r.outputs if r.is_hidden_from_snakemake(p)
        }
        for path, states in self._states().items():
            file = self.results / path
            times = [
                min(s.modified_ns, now) for s in states if path not in hidden and s.describes(file)
            ]
            if times and file.stat().st_mtime_ns != max(times):
                with suppress(OSError):  # only its owner may
                    os.utime(file, ns=(now, max(times)))

    def _states(self) -> dict[str, list[FileState]]:
        """Two jobs can have written one file, as a verifier and a cell do in `model/`."""
        states = defaultdict(list)
        for record in self.records.values():
            for path, state in record.outputs.items():
                states[path].append(state)
        return dict(states)

    def is_due(self, job: str, order: Order, inputs: Iterable[str]) -> bool:
        """Tell whether a job must run, even if its outputs are newer than its inputs."""
        record = self.records.get(job)
        if not record or not record.same_work(order) or record.inputs != sorted(set(inputs)):
            return True
        if (self.results / PROVENANCE / f"{job}.running").exists():
            return True
        return any(self._is_damaged(record, path) for path in record.outputs)

    def _is_damaged(self, record: Record, path: str) -> bool:
        file = self.results / path
        if not file.exists():  # Snakemake sees to those that it knows of
            return record.is_hidden_from_snakemake(path)
        return file.suffix in DATA_SUFFIXES and not record.outputs[path].describes(file)

    def make_room(self, paths: Collection[str]) -> None:
        """Stop the run if writing these would destroy anything but the workflow's own files."""
        claimed = self._claimed()
        states = self._states()
        foreign = [
            path
            for path in self._files_at(paths)
            if not any(is_within(path, part) for part in claimed)
            and not any(state.describes(self.results / path) for state in states.get(path, []))
        ]
        damaged = [path for path in foreign if path in states and path.endswith(DATA_SUFFIXES)]
        if others := [self.results / path for path in foreign if path not in damaged]:
            raise AvgraphError(
                f"This run would replace {counted(len(others), 'file')} that avgraph did not "
                f"write, or that someone has edited: {listing(others)}. "
                "Move each away, or set another `results_dir`."
            )
        for path in damaged:
            aside = self._move_aside(path, f".changed-{time.strftime('%Y%m%d-%H%M%S')}")
            log.warning("Note: %s had changed, so it is made again. It is kept as %s.", path, aside)
        for path in claimed:
            remove_scratch(self.results / path)
            remove_scratch((self.results / path).parent)

    def _claimed(self) -> list[str]:
        claims = (self.results / PROVENANCE).rglob("*.running")
        return [path for claim in claims for path in json.loads(claim.read_bytes())]

    def finish(
        self, job: str, rule: str, order: Order, inputs: Iterable[str], outputs: Iterable[str]
    ) -> None:
        """Record a job, and retire whatever was made from its earlier outputs."""
        written = self._files_at([*outputs, *order.weights, *order.model])
        record = Record(
            **dict(order),
            rule=rule,
            inputs=sorted(set(inputs)),
            outputs={path: FileState.of(self.results / path) for path in written},
            finished=datetime.now(UTC).isoformat(timespec="seconds"),
            avgraph=__version__,
        )
        for outdated in self._made_from(record.outputs):
            self.retire(outdated)
        if earlier := self.records.get(job):
            self._retire_files(earlier, earlier.outputs.keys() - record.outputs.keys())
        self.write(job, record)

    def write(self, job: str, record: Record) -> None:
        write_json(self._file(job), record.model_dump(mode="json"))
        self.records[job] = record

    def _made_from(self, paths: Iterable[str]) -> list[str]:
        changed = set(paths)
        found: dict[str, Record] = {}
        while fresh := {
            job: record
            for job, record in self.records.items()
            if job not in found and not changed.isdisjoint(record.inputs)
        }:
            found |= fresh
            changed.update(path for record in fresh.values() for path in record.outputs)
        return list(found)

    def retire(self, job: str) -> None:
        """Move a job's files, which no longer fit the rest, to `retired/`. A model stays."""
        record = self.records[job]
        self._retire_files(record, [path for path in record.outputs if not record.is_model(path)])
        if not record.model:
            with suppress(FileNotFoundError):
                self._move_aside(relative(self._file(job), self.results))
            del self.records[job]

    def _retire_files(self, record: Record, paths: Iterable[str]) -> None:
        for path in paths:
            with suppress(FileNotFoundError):  # a job beside this one may have been first
                if record.outputs[path].describes(self.results / path):
                    self._move_aside(path)

    def _move_aside(self, path: str, ending: str = "") -> Path:
        aside = self.results / RETIRED / f"{path}{ending}"
        aside.parent.mkdir(parents=True, exist_ok=True)
        os.replace(self.results / path, aside)
        return aside

    def remove_empty_folders(self) -> None:
        """Remove the folders that retiring has emptied. No job may be running."""
        for aside in sorted((self.results / RETIRED).rglob("*/"), reverse=True):
            with suppress(OSError):
                (self.results / relative(aside, self.results / RETIRED)).rmdir()

    def _files_at(self, paths: Iterable[str]) -> Iterator[str]:
        """Yield the files that are at these paths, or below them."""
        for path in paths:
            place = self.results / path
            for file in sorted(place.rglob("*")) if place.is_dir() else [place]:
                if file.is_file():
                    yield relative(file, self.results)

    def _file(self, job: str) -> Path:
        return self.results / PROVENANCE / f"{job}.json"
