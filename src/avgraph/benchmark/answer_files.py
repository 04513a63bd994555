"""The folder that `predict` writes, alone or as one of several jobs."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from avgraph.base.files import write_json, write_text
from avgraph.base.shards import Shard
from avgraph.reporting.outputs import ANSWERS, WARNINGS, Kind


class Answer(NamedTuple):
    id: str
    value: float
    warnings: Sequence[str]
    codes: Sequence[str]


def write_warnings(path: Path, rows: Iterable[tuple[str, Sequence[str], Sequence[str]]]) -> None:
    """Write a line for each (id, warnings, codes) that has a warning."""
    _write_lines(
        path,
        (
            {"id": name, "warnings": warnings, "codes": codes}
            for name, warnings, codes in rows
            if warnings
        ),
    )


def _write_lines(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    write_text(path, "".join(json.dumps(row) + "\n" for row in rows))


@dataclass(frozen=True)
class AnswerFolder:
    path: Path
    with_plain_text: bool  # PAN 2013-2015's own form

    @property
    def files(self) -> dict[Path, Kind]:
        files = {self.path / "answers.jsonl": ANSWERS, self.path / "warnings.jsonl": WARNINGS}
        if self.with_plain_text:
            files[self.path / "answers.txt"] = ANSWERS
        return files

    def write(self, answers: Sequence[Answer]) -> None:
        write_warnings(self.path / "warnings.jsonl", ((a.id, a.warnings, a.codes) for a in answers))
        _write_lines(self.path / "answers.jsonl", ({"id": a.id, "value": a.value} for a in answers))
        if self.with_plain_text:
            lines = (f"{answer.id} {answer.value:.6f}\n" for answer in answers)
            write_text(self.path / "answers.txt", "".join(lines))

    def add(self, answers: Sequence[Answer], shard: Shard, run: str) -> list[int]:
        """Keep a shard's answers, and join them with the others'. Return the shards now joined.

        `run` is a digest of all that the answers depend on, so that unlike runs are never mixed.
        """
        parts = self.path / ".shards" / f"{run}-of-{shard.shards}"
        write_json(parts / f"{shard.number}.json", answers)
        # A job may write over a later job's fuller files, but then finds that job's part and
        # writes again. That needs no lock, which clusters' file systems often lack.
        joined: list[int] = []
        while joined != (present := sorted(int(part.stem) for part in parts.glob("*.json"))):
            joined = present
            placed = {
                (turn, number): Answer(*row)
                for number in joined
                for turn, row in enumerate(json.loads((parts / f"{number}.json").read_bytes()))
            }
            self.write([placed[place] for place in sorted(placed)])
        return joined
