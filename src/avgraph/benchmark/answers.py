"""One method's answers to the cases of one corpus and design."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from avgraph.base.errors import AvgraphError, counted
from avgraph.base.progress import track
from avgraph.benchmark import schemas
from avgraph.benchmark.calibrated import fitted
from avgraph.benchmark.method import build_method
from avgraph.benchmark.schemas import Asked
from avgraph.corpus import tables
from avgraph.corpus.records import Document
from avgraph.evidence.likelihood import probability
from avgraph.text.cleaning import text_id

log = logging.getLogger(__name__)
CALIBRATION_CASES = 400
Fields = dict[str, Any]  # some columns of ANSWERS


class Trial(NamedTuple):
    corpus: str
    design: str
    method: str
    task: str
    target: str  # `module:Class`
    arguments: dict[str, Any]
    gpu: bool
    most_cases: int | None  # of each fold, for a slow method
    seed: int


def write_answers(trial: Trial, device: str, training: Path, cases: Path, output: Path) -> None:
    """A method that fails in any way costs one row, which gives the reason."""
    learnt = defaultdict(list)
    for fold, *labels, text in tables.read_rows(training):
        learnt[fold].append(Document(text, "", *labels, doc_id=text_id(text)))
    asked = [Asked(*row) for row in tables.read_rows(cases)]
    try:
        rows = list(_answers(trial, device, learnt, asked))
    except (Exception, SystemExit) as error:
        reason = str(error) if isinstance(error, AvgraphError) else repr(error)
        log.warning("Note: %s has no answers from %s. %s", trial.corpus, trial.method, reason)
        log.info("This is where it failed:", exc_info=error)
        rows = [{"failure": reason}]
    named = (trial._asdict() | row for row in rows)
    tables.write_rows(
        output, schemas.ANSWERS, (tuple(map(row.get, schemas.ANSWERS.names)) for row in named)
    )


def _answers(
    trial: Trial, device: str, learnt: dict[int, list[Document]], asked: list[Asked]
) -> Iterator[Fields]:
    with ExitStack() as held:
        arguments = trial.arguments
        if trial.gpu:
            from avgraph.training.devices import computing_on

            chosen = held.enter_context(computing_on(device, "benchmark.training_texts"))
            arguments = arguments | {"device": str(chosen)}
        folds = [list(fold)[: trial.most_cases] for _, fold in groupby(asked, lambda c: c.fold)]
        for cases in track(folds, "Answering"):
            method = build_method(trial.target, arguments, trial.task)
            texts = learnt[cases[0].fold]
            start = time.process_time()
            if trial.task == "verify":
                known = max(len(case.known) for case in cases)
                count = trial.most_cases or CALIBRATION_CASES
                score = fitted(method, texts, count, known, trial.seed)
                ready = time.process_time()
                replies = [
                    {"log10_lr": ratio, "probability": float(probability(ratio))}
                    for ratio in score([case.case() for case in cases]).tolist()
                ]
            else:
                ready = start
                replies = _ask_group(method, trial.task, cases)
            costs = {
                "seconds": (time.process_time() - ready) / len(cases),
                "fit_seconds": ready - start,
                "budget": _budget(method, texts),
            }
            for case, reply in zip(cases, replies, strict=True):
                yield case._asdict() | reply | costs


def _ask_group(method: Any, task: str, cases: list[Asked]) -> list[Fields]:
    texts = [case.questioned for case in cases]
    if task == "screen":
        flags, expected = method.screen([case.case() for case in cases])
        share = expected / len(cases)
        return [{"label": "flagged" if flag else "passed", "expected": share} for flag in flags]
    if task == "attribute":
        known = {case.author_a: case.known for case in cases if case.known}
        answers = method.attribute(known, texts)
        return [{"label": author, "probability": float(chance)} for author, chance in answers]
    if task == "segment":
        return [{"label": str(writer), "probability": p} for writer, p in method.segment(texts)]
    if task == "rolling":
        known = {case.author_a: case.known for case in cases if case.known}
        answers = method.rolling(known, texts[len(known) :])
        return [{}] * len(known) + [{"label": name, "probability": p} for name, p in answers]
    writers = len({case.author_b for case in cases})
    groups = list(method.cluster(texts, writers))
    stated = float(len(set(groups))) if getattr(method, "states_number", False) else None
    return [{"label": str(group), "expected": stated} for group in groups]


def _budget(method: Any, texts: list[Document]) -> str:
    """A method's attribute `budget` says more, or else, with `{}` for the texts that it had."""
    authors = len({text.author for text in texts})
    had = f"{counted(len(texts), 'text')} by {counted(authors, 'author')}" if texts else "no texts"
    return str(getattr(method, "budget", "{}")).replace("{}", had)
