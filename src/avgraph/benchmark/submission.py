"""Score a submission as PAN's 2022 evaluator does."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.files import write_json, write_text
from avgraph.corpus.pan import find_truth_file, identified_objects, read_truth
from avgraph.evidence.measures import pan_measures


def evaluate(truth: Path, answers: Path) -> tuple[dict[str, float], list[str]]:
    """Return the rounded measures, and the ids with no answer, which count as 0.5."""
    truth_file = find_truth_file(truth)
    truths = read_truth(truth_file) if truth_file else {}
    if not truths:
        raise AvgraphError(f"{truth} holds no truth: expected lines in truth.jsonl or truth.txt.")
    given = read_answers(answers / "answers.jsonl" if answers.is_dir() else answers, set(truths))
    measures = pan_measures(
        np.array([truth.same for truth in truths.values()]),
        np.array([given.get(name, 0.5) for name in truths]),
    )
    rounded = {name: round(value, 3) for name, value in measures.items()}
    return rounded, [name for name in truths if name not in given]


def read_answers(path: Path, ids: set[str]) -> dict[str, float]:
    answers = {}
    for name, where, row in identified_objects(path):
        value = row.get("value")
        if isinstance(value, list) and len(value) == 1:
            (value,) = value
        if name not in ids:
            raise AvgraphError(f"{where}: the truth has no such id. Is it for another corpus?")
        if not isinstance(value, int | float) or not 0 <= value <= 1:
            raise AvgraphError(f"{where}: `value` must be a number from 0 to 1, not {value!r:.40}.")
        answers[name] = float(value)
    return answers


def write_evaluation(measures: Mapping[str, float | None], folder: Path) -> None:
    write_json(folder / "out.json", measures)
    blocks = (
        f'measure {{\n key: "{key}"\n value: "{value}"\n}}\n' for key, value in measures.items()
    )
    write_text(folder / "evaluation.prototext", "".join(blocks))
