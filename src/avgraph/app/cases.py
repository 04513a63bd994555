"""The open cases. Each is a folder, in which its command is run as it would be in a terminal."""

import secrets
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

from avgraph.app.jobs import Job, Outcome, Workers
from avgraph.app.questions import Question, Slot
from avgraph.app.review import Review

Command = Callable[[list[str]], None]  # runs the words that would follow `avgraph`
ANSWER, READ = "answer", "read"  # folders
PAGE, VALUES, PAGES = f"{ANSWER}/page.html", f"{ANSWER}/answer.json", f"{ANSWER}/writers"
RECORD = "record.json"


@dataclass
class Case:
    question: Question
    folder: Path
    options: dict[str, str] = field(default_factory=dict)  # by flag; "on" sets a switch
    aliases: dict[str, str] = field(default_factory=dict)
    speakers: dict[str, str] = field(default_factory=dict)  # by slot
    refused: dict[str, dict[str, str]] = field(default_factory=dict)  # by slot and file: why
    review: Review | None = None  # None while some texts are unread
    is_answered: bool = False
    error: str | None = None
    story: str | None = None  # if it is an example
    job: Job | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def is_busy(self, wait: float = 0) -> bool:
        return bool(self.job and self.job.is_running(wait))

    def sources(self, slot: Slot) -> list[str]:
        """Return the paths that the command gets for a slot."""
        return [f"{slot.name}/{path.name}" for path in sorted(self.folder.glob(f"{slot.name}/*"))]

    def wants(self) -> Iterator[str]:
        """Say what must be done before the question can be put."""
        for slot in self.question.slots:
            count = len(self.sources(slot))
            if not count and not slot.is_optional:
                yield f"Add something under “{slot.title}”."
            if count > 1 and slot.holds == "text":
                yield f"Keep only one file under “{slot.title}”."
            if self.senders(slot) and not self.speaker(slot):
                yield f"Choose whose words to read under “{slot.title}”."

    def senders(self, slot: Slot) -> list[str]:
        return self.review.slots[slot.name].senders if self.review else []

    def speaker(self, slot: Slot) -> str | None:
        senders = self.senders(slot)
        chosen = senders[0] if len(senders) == 1 else self.speakers.get(slot.name)
        return chosen if chosen in senders else None

    def command_line(self) -> list[str]:
        words = [self.question.command]
        for slot in self.question.slots:
            words += (f"{slot.flag}={path}" if slot.flag else path for path in self.sources(slot))
            if speaker := self.speaker(slot):
                words.append(f"--speaker={speaker}")
        for flag, value in self.options.items():
            if value:
                words.append(flag if flag == "--keep-all" else f"{flag}={value}")
        return words + [f"--alias={found}={writer}" for found, writer in self.aliases.items()]


class Desk:
    def __init__(self, home: Path, command: Command) -> None:
        self.cases: dict[str, Case] = {}
        self._home = home
        self._command = command
        self._workers = Workers(home)

    def open(self, question: Question) -> Case:
        case = Case(question, self._home / secrets.token_hex(6))
        (case.folder / READ).mkdir(parents=True)
        self.cases[case.folder.name] = case
        return case

    def read(self, case: Case) -> None:
        def show(review: Review) -> None:
            for name, contents in review.slots.items():
                case.refused.setdefault(name, {}).update(contents.refused)
            case.aliases = review.aliases
            case.review = review

        case.review = None
        _discard_answer(case)
        self._start(case, "Reading the texts", partial(_read, case.question, case.aliases), show)

    def ask(self, case: Case) -> None:
        def show(_: None) -> None:
            case.is_answered = True

        _discard_answer(case)
        words = [*case.command_line(), f"--html={PAGE}", f"--record={RECORD}"]
        if case.question.tables:
            words.append(f"--output={ANSWER}/{case.question.tables}")
        self._start(case, "Weighing the evidence", partial(_ask, self._command, words), show)

    def write_pages(self, case: Case) -> None:
        """Most classes need none, so the table does not wait for them."""
        words = [*case.command_line(), f"--pages={PAGES}.partial"]

        def show(_: None) -> None:
            (case.folder / f"{PAGES}.partial").replace(case.folder / PAGES)

        self._start(case, "Writing the pages", partial(_ask, self._command, words), show)

    def discard(self, case: Case) -> None:
        self.cases.pop(case.folder.name, None)
        if case.job:
            case.job.stop()
        shutil.rmtree(case.folder, ignore_errors=True)

    def close(self) -> None:
        for case in list(self.cases.values()):
            self.discard(case)
        self._workers.close()

    def _start(
        self, case: Case, title: str, work: Callable[[], Any], show: Callable[[Any], None]
    ) -> None:
        def finish(outcome: Outcome) -> None:
            case.error = outcome.error
            if not outcome.error:
                show(outcome.result)

        case.error = None
        case.job = Job(title, self._workers, case.folder, work, finish)


def _discard_answer(case: Case) -> None:
    case.is_answered = False
    shutil.rmtree(case.folder / ANSWER, ignore_errors=True)
    (case.folder / RECORD).unlink(missing_ok=True)


def _read(question: Question, aliases: dict[str, str]) -> Review:
    from avgraph.app.reading import review  # only workers import the readers

    return review(question, aliases, Path(READ))


def _ask(command: Command, words: list[str]) -> None:
    # Its notes were shown in the review, and must not stay behind in the terminal.
    with redirect_stdout(StringIO()) as printed, redirect_stderr(StringIO()):
        command([*words, "--json"])
    Path(VALUES).write_text(printed.getvalue(), encoding="utf-8")
