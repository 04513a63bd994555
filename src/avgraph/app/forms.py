"""Apply a submitted form to its case."""

from pathlib import Path

from flask import Request

from avgraph.app.cases import Case
from avgraph.app.questions import Slot
from avgraph.app.review import WRITERS, Review
from avgraph.app.uploads import file_under, remove, store, unused

SHARED = ("--label", "--language", "--keep-all")


def apply(case: Case, request: Request) -> bool:
    """Return whether the texts or their writers have changed, so that they must be read again."""
    flags = (*SHARED, *(setting.flag for setting in case.question.settings))
    case.options = {flag: _line(request.form.get(flag, "")) for flag in flags}
    slots = case.question.slots
    case.speakers = {slot.name: request.form.get(f"{slot.name}-speaker", "") for slot in slots}
    changes = [_remove(case, request.form.get("remove"))]
    if case.review:
        changes += [_rename(case, case.review, request), _move(case, case.review, request)]
    changes += [_add(case, slot, request) for slot in slots]
    return any(changes)


def _line(typed: str) -> str:
    return " ".join(typed.split())


def _add(case: Case, slot: Slot, request: Request) -> bool:
    folder = case.folder / slot.name
    uploads = [upload for upload in request.files.getlist(slot.name) if upload.filename]
    pasted = request.form.get(f"{slot.name}-pasted", "")
    if not uploads and not pasted.strip():
        return False
    case.refused[slot.name] = store(uploads, folder)
    if pasted.strip():
        folder.mkdir(exist_ok=True)
        file = unused(folder / "pasted.txt")
        file.write_text(pasted.replace("\r\n", "\n"), encoding="utf-8-sig", newline="\n")
        if writer := _line(request.form.get(f"{slot.name}-writer", "")):
            file_under(writer, file, folder / WRITERS)
    return True


def _remove(case: Case, asked: str | None) -> bool:
    """Only what the form lists can be removed."""
    listed = {path for slot in case.question.slots for path in case.sources(slot)}
    for contents in case.review.slots.values() if case.review else ():
        listed.update(text.origin for text in contents.texts if text.is_file)
        listed.update(path for path in contents.faults if (case.folder / path).is_file())
    if asked in listed:
        remove(case.folder / asked)
    return asked in listed


def _rename(case: Case, review: Review, request: Request) -> bool:
    """Each field is named for what it changes, so that a form in an older tab harms nothing."""
    before = dict(case.aliases)
    for name in review.names:
        writer = _line(request.form.get(f"name:{name.found}", name.writer)) or name.found
        if writer != _line(name.writer):
            case.aliases[name.found] = writer
    return case.aliases != before


def _move(case: Case, review: Review, request: Request) -> bool:
    has_moved = False
    for name, contents in review.slots.items():
        for text in contents.texts:
            file = case.folder / Path(text.origin)
            writer = _line(request.form.get(f"writer:{text.origin}", ""))
            if text.is_movable and file.is_file() and writer and writer != text.writer:
                file_under(writer, file, case.folder / name / WRITERS)
                has_moved = True
    return has_moved
