"""Score solutions to problems of style change as PAN's evaluators of 2023 to 2026 do."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.corpus.style_change import PRIORS, TRUTHS, find, read_changes, solution_name


def macro_f1(truth: Sequence[bool] | np.ndarray, found: Sequence[bool] | np.ndarray) -> float:
    """The mean of the F1 for "a change" and that for "none", over all boundaries together."""
    truth, found = np.asarray(truth, bool), np.asarray(found, bool)
    classes = (truth, found), (~truth, ~found)
    return float(np.mean([2 * (a & b).sum() / max(a.sum() + b.sum(), 1) for a, b in classes]))


def score_solutions(truth: Path, solutions: Path) -> tuple[dict[str, float | None], list[str]]:
    """Return each folder's score, and notes. A folder that lacks a solution has no score."""
    folders: dict[Path, dict[Path, Path]] = defaultdict(dict)
    for file, place in find(truth, TRUTHS).items():
        mirrored = solutions / file.parent.relative_to(truth) / solution_name(file)
        folders[place][file] = mirrored if mirrored.exists() else solutions / place / mirrored.name
    scores: dict[str, float | None] = {}
    notes = []
    for place, files in folders.items():
        if missing := [solution.name for solution in files.values() if not solution.exists()]:
            lacked = f"{counted(len(missing), 'solution')}: {listing(missing)}"
            notes.append(f"{solutions / place} has no score, as it lacks {lacked}.")
            scores[_key(place)] = None
            continue
        pairs = {own: (read_changes(file), read_changes(own)) for file, own in files.items()}
        if unfit := [own for own, (real, found) in pairs.items() if len(real) != len(found)]:
            skipped = counted(len(unfit), "solution")
            notes.append(f"Skipped {skipped} of the wrong length: {listing(unfit)}.")
        kept = [pair for own, pair in pairs.items() if own not in unfit]
        real, found = ([change for pair in kept for change in pair[side]] for side in (0, 1))
        scores[_key(place)] = macro_f1(real, found)
    if all(score is None for score in scores.values()):
        raise AvgraphError(" ".join(notes))
    return dict(sorted(scores.items())), notes


def _key(place: Path) -> str:
    tasks = {level: f"task{number}" for number, level in enumerate(PRIORS, start=1)}
    return "_".join([*(tasks.get(part, part) for part in place.parts), "f1_score"])
