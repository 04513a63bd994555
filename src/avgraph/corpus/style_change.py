"""PAN's problems of style change (2023-2026): a paragraph or a sentence on each line of a file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from avgraph.base.errors import AvgraphError
from avgraph.text.formats.plain import decode
from avgraph.text.sentences import sentence_spans

PROBLEMS, TRUTHS = "problem-*.txt", "truth-problem-*.json"
SPLITS = ("train", "validation", "test")
# The shares of changes among the boundaries of 2024's problems, and among their sentences'
PRIORS = {"easy": 0.9, "medium": 0.57, "hard": 0.47}
PRIOR_BY_PARAGRAPH, PRIOR_BY_SENTENCE = 0.5, 0.2


class Thread(NamedTuple):
    name: str
    lines: list[str]
    changes: list[bool]


class _Changes(BaseModel):
    changes: list[bool]


def usual_prior(folder: Path, problems: Iterable[Sequence[str]]) -> float:
    """Return how often the writer changes in PAN's problems of this folder's level and form."""
    lines = [line for problem in problems for line in problem]
    by_paragraph = sum(len(sentence_spans(line)) > 1 for line in lines) > len(lines) / 3
    levels = [PRIORS[part] for part in folder.resolve().parts[-2:] if part in PRIORS]
    return [*levels, PRIOR_BY_PARAGRAPH][0] if by_paragraph else PRIOR_BY_SENTENCE


def find(folder: Path, pattern: str) -> dict[Path, Path]:
    """Return the files, each with the folder that its solution has below the output's.

    PAN gives one split at a time, in easy/train/, and its evaluator then looks in easy/.
    """
    found = (file for depth in range(4) for file in folder.glob("*/" * depth + pattern))
    homes = {file: file.parent.relative_to(folder) for file in sorted(found)}
    homes = {f: home for f, home in homes.items() if not any(p[0] == "." for p in home.parts)}
    places = {h: h.parent if h.name.endswith(SPLITS) else h for h in homes.values()}
    claims = Counter(places.values())
    return {f: places[home] if claims[places[home]] == 1 else home for f, home in homes.items()}


def solution_name(file: Path) -> str:
    """For a problem's file, or that of its truth."""
    return f"solution-{file.stem.removeprefix('truth-')}.json"


def read_lines(file: Path) -> list[str]:
    """Only a line feed ends a line, as PAN counts them."""
    lines = decode(file.read_bytes(), file).rstrip().split("\n")
    return [line.replace("\r", " ").strip() for line in lines]


def read_changes(file: Path) -> list[bool]:
    try:
        return _Changes.model_validate_json(decode(file.read_bytes(), file)).changes
    except ValidationError:
        raise AvgraphError(f'{file} is not in PAN\'s form: {{"changes": [0, 1, 0]}}.') from None


def read_threads(folder: Path) -> Iterator[Thread]:
    """Yield the problems of one folder, with their truth."""
    for truth in sorted(folder.glob(TRUTHS)):
        file = folder / f"{truth.stem.removeprefix('truth-')}.txt"
        thread = Thread(file.stem, read_lines(file), read_changes(truth))
        if len(thread.changes) != len(thread.lines) - 1:
            raise AvgraphError(f"{truth} needs one entry between each two lines of {file.name}.")
        yield thread
