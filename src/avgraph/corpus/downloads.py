"""An assignment's submissions, as Moodle, Canvas and Blackboard name them in a download."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from avgraph.base.errors import AvgraphError, counted, describe, listing
from avgraph.base.progress import track
from avgraph.corpus.records import Corpus, Document, Store, Unread
from avgraph.text.cleaning import clean_label
from avgraph.text.files import File, members
from avgraph.text.formats.plain import decode
from avgraph.text.prose import Prose
from avgraph.text.reading import TEXT_SUFFIXES, read_document, read_stream
from avgraph.text.signatures import Signature

MOODLE, CANVAS, BLACKBOARD = "Moodle", "Canvas", "Blackboard"
_MOODLE = re.compile(
    r"(?P<name>.+?)_(?P<number>\d+)_(?:[^_]*_)?assign(?P<kind>submission|feedback)_"
)
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anonymous>anon_[^_]+)|(?P<name>.+?)(?:_LATE|_late)?_(?P<number>[1-9]\d*))"
    r"_(?:(?P<file>[1-9]\d*)_.+|(?:text|link)\.html)"
)
# The word before the stamp is "attempt", in the course's language.
_BLACKBOARD = re.compile(r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<stamp>\d{4}(?:-\d\d){5})(?P<rest>.*)")
_RECEIPT_NAME = re.compile(r"[^:\n]+:\s*(?P<name>.+) \((?P<user>[^()\n]+)\)\s*\n")
_RECEIPT_FIELD = re.compile(r"(?s)\nSubmission Field:\n(?!There is no student)(.*)\nComments:\n")
MOST_PAGE_BYTES = 10_000_000  # of a receipt, or of what was typed into a page


class Submission(NamedTuple):
    file: File
    student: Signature
    place: int  # among the file's parts, of the one that names the student
    read: Callable[[File], Prose] = read_document
    set_aside: str = ""  # why it is no essay


def submissions_in(files: Sequence[File]) -> tuple[list[Submission], list[File]]:
    """Return the files of downloads, and the others."""
    folders = defaultdict(list)
    for file in files:
        folders[file.parts[:-1]].append(file)
    found = list(_moodle(files))
    taken = {submission.file.path for submission in found}
    for beside in folders.values():
        if beside[0].path not in taken:
            found += list(_blackboard(beside)) or _canvas(beside)
    taken = {submission.file.path for submission in found}
    rest = [file for file in files if file.path not in taken]
    if _are_sorted_by_hand(found):
        return [s._replace(student=Signature(_label(s.file.parts[0]))) for s in found], rest
    # Such as the teacher's own files, whose folder is an assignment's and no author's.
    homes = {submission.file.parts[0] for submission in found if submission.place}
    nobody = Signature("")
    strays = [file for file in rest if file.parts[0] in homes and file.suffix != ".zip"]
    found += (Submission(file, nobody, 0, set_aside="of no student") for file in strays)
    stray = {file.path for file in strays}
    return found, [file for file in rest if file.path not in stray]


def _are_sorted_by_hand(submissions: Sequence[Submission]) -> bool:
    """Tell downloaded files that were put in a folder for each student."""
    pairs = {(submission.file.parts[0], submission.student.name) for submission in submissions}
    folders, names = ({pair[side] for pair in pairs} for side in (0, 1))
    is_deep = all(submission.place for submission in submissions)
    return is_deep and len(names) > 1 and len(folders) == len(pairs)


def _label(name: str) -> str:
    return clean_label(name, "A name") or name


def _moodle(files: Iterable[File]) -> Iterator[Submission]:
    """NAME_NUMBER_assignsubmission_TYPE is a folder, or begins a file's name."""
    for file in files:
        for place, part in enumerate(file.parts):
            if found := _MOODLE.match(part):
                assignment = str(file.path.parents[len(file.parts) - place - 1])
                student = Signature(
                    _label(found["name"]), MOODLE, found["number"], (part,), assignment
                )
                set_aside = "of feedback" if found["kind"] == "feedback" else ""
                yield Submission(file, student, place, set_aside=set_aside)
                break


def _canvas(files: Sequence[File]) -> list[Submission]:
    """lastfirst_[LATE_]USER_FILE_NAME, or _text.html for what was typed in."""
    named = [(file, found) for file in files if (found := _CANVAS.fullmatch(file.path.name))]
    texts = sum(file.suffix in TEXT_SUFFIXES for file in files)
    is_deep = len(files[0].parts) > 1
    if 2 * len(named) < texts or not _are_canvas_numbers([found for _, found in named], is_deep):
        return []
    submissions = []
    for file, found in named:
        student = Signature(
            _label(found["anonymous"] or found["name"]), CANVAS, found["number"] or ""
        )
        read = read_document if found["file"] else _canvas_page
        submissions.append(Submission(file, student, len(file.parts) - 1, read))
    return submissions


def _are_canvas_numbers(names: Sequence[re.Match[str]], is_deep: bool) -> bool:
    """AUTHOR_1850_2_TITLE has the same form, but its numbers are no one's own."""
    users = {(found["number"], found["name"]) for found in names if found["number"]}
    uploads = [int(found["file"]) for found in names if found["file"]]
    if len(dict(users)) < len(users) or len(set(uploads)) < len(uploads):
        return False
    people = len({name for _, name in users})
    if is_deep:  # or it may be an author's folder of KIND_YEAR_MONTH_TITLE
        return not users or (2 * people > len(users) > 1 and min(uploads, default=100) >= 100)
    return not users or 2 * people > len(users) or (len(users) == 2 and min(uploads or [0]) > 999)


def _canvas_page(file: File) -> Prose:
    if file.path.name.endswith("_link.html"):
        raise AvgraphError(f"{file.path} is only a link. Save the text that it leads to.")
    if file.size > MOST_PAGE_BYTES:
        return read_document(file)
    # Its heading is the assignment's title and the student's name.
    return _page(re.sub(rb"<h1>[^<]*</h1>", b"", file.read(), count=1), file)


def _page(markup: bytes, file: File) -> Prose:
    return read_stream(io.BytesIO(markup), len(markup), str(file.path))


def _blackboard(files: Sequence[File]) -> Iterator[Submission]:
    """ASSIGNMENT_USER_attempt_STAMP_NAME, beside a receipt that has no NAME."""
    owners = defaultdict(list)
    for file in files:
        if found := _BLACKBOARD.fullmatch(file.path.name):
            owners[found["owner"]].append((file, found["stamp"], found["rest"] == ".txt"))
    for owner, own in owners.items():
        receipts = {file.path: _receipt(file) for file, _, is_receipt in own if is_receipt}
        student = _student(owner, receipts.values(), owners)
        if not student.other_names and "_attempt_" not in own[0][0].path.name:
            continue  # in another language, only a receipt tells it from any dated name
        uploads = {stamp for _, stamp, is_receipt in own if not is_receipt}
        typed = {
            stamp for file, stamp, _ in own if _RECEIPT_FIELD.search(receipts.get(file.path, ""))
        }
        last = max(uploads | typed or {stamp for _, stamp, _ in own})
        for file, stamp, is_receipt in own:
            set_aside = "" if stamp == last else "of an earlier attempt"
            if is_receipt and (stamp != last or stamp in uploads):
                set_aside = "of Blackboard's receipts"
            read = _typed_into_receipt if is_receipt else read_document
            yield Submission(file, student, len(file.parts) - 1, read, set_aside)


def _receipt(file: File) -> str:
    with suppress(AvgraphError, UnicodeError):
        return decode(file.read(MOST_PAGE_BYTES), file.path).replace("\r\n", "\n")
    return ""


def _student(owner: str, receipts: Iterable[str], owners: Iterable[str]) -> Signature:
    """Both halves of ASSIGNMENT_USER may have underscores. A receipt tells where they part."""
    for found in filter(None, map(_RECEIPT_NAME.match, receipts)):
        if owner.endswith(f"_{found['user']}"):
            return Signature(
                _label(found["user"]), BLACKBOARD, other_names=(_label(found["name"]),)
            )
    assignment = owner.rpartition("_")[0]
    others = [other for other in owners if other != owner]
    while assignment and not any(other.startswith(f"{assignment}_") for other in others):
        assignment = assignment.rpartition("_")[0]
    user = owner.removeprefix(f"{assignment}_") if assignment else owner.rpartition("_")[2]
    return Signature(_label(user), BLACKBOARD)


def _typed_into_receipt(file: File) -> Prose:
    if not (field := _RECEIPT_FIELD.search(_receipt(file))):
        raise AvgraphError(f"{file.path} is only a receipt: no file came with it.")
    is_markup = field[1].lstrip().startswith("<")
    return _page(('<html><meta charset="utf-8">' * is_markup + field[1]).encode(), file)


def read_download(submissions: Sequence[Submission], folder: Path, store: Store) -> Corpus:
    """One student's scan or damaged file must not stop the class."""
    corpus = Corpus()
    set_aside = defaultdict(list)
    waiting: list[Submission] = []
    for submission in submissions:
        if submission.set_aside:
            set_aside[submission.set_aside].append(submission.file.name_in(folder))
        else:
            waiting += (submission._replace(file=file) for file in _opened(submission.file))
    for file, student, _, read, _ in track(waiting, "Reading"):
        origin = file.name_in(folder)
        try:
            prose = read(file)
        except (AvgraphError, OSError) as error:
            corpus.unread.append(Unread(student.name, origin, describe(error), student))
            continue
        corpus.documents.append(Document(store(prose), origin, student.name, signature=student))
        corpus.notes += prose.notes
    for why, names in set_aside.items():
        count = counted(len(names), "file")
        corpus.notes.append(f"Skipped {count} {why} in {folder.name}: {listing(names, 2)}.")
    return corpus


def _opened(file: File) -> list[File]:
    """A student may hand in an archive. One that holds no text is reported as it is."""
    if file.suffix == ".zip":
        with suppress(AvgraphError):
            return [inner for inner in members(file) if inner.suffix in TEXT_SUFFIXES] or [file]
    return [file]
