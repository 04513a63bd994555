"""Each question that the app offers, in the user's words, and the command that answers it."""

import re
from typing import Literal, NamedTuple

# "text" and "texts" are read as they come. A "corpus" may name its writers, and "writers" must.
Holds = Literal["text", "texts", "corpus", "writers"]


class Slot(NamedTuple):
    """A place for texts in the form, and a folder of the case."""

    name: str
    title: str
    hint: str
    holds: Holds
    flag: str | None = None  # without one, its paths are the command's arguments
    is_optional: bool = False
    is_one_each: bool = False  # so the files of one folder are different people's


class Setting(NamedTuple):
    flag: str
    title: str
    hint: str
    choices: dict[str, str] | None = None  # without them, it is a whole number


class Question(NamedTuple):
    command: str
    title: str
    needs: str
    button: str
    cure: str  # for an unclear answer
    slots: tuple[Slot, ...]
    settings: tuple[Setting, ...] = ()
    tables: str | None = None  # the command's --output


_BY_WRITER = "Give a folder for each writer, a course’s download, or a table of authors and texts."
_REFERENCE = Slot(
    "reference",
    "Reference texts",
    "A few dozen texts of the same kind by other people. They make a verdict likelier and safer.",
    "corpus",
    "--reference",
    is_optional=True,
)
_QUESTIONS = (
    Question(
        "verify",
        "Did this person write this text?",
        "You have some of one person’s writing, and a text that is in doubt.",
        "Compare the texts",
        "Add known texts, longer texts, or reference texts.",
        (
            Slot(
                "known",
                "Known texts",
                "What this person surely wrote. Several texts are much better than one.",
                "texts",
            ),
            Slot("questioned", "Questioned text", "The one text whose writer is in doubt.", "text"),
            _REFERENCE,
        ),
    ),
    Question(
        "screen",
        "Did my students write their own work?",
        "You have a class’s earlier work, and what each of them has just handed in.",
        "Screen the class",
        "Add more earlier work, as like the new assignment in kind as you have.",
        (
            Slot(
                "earlier",
                "Earlier work",
                "Give a ZIP for each assignment, as Moodle, Canvas or Blackboard makes it, or a "
                "folder for each student.",
                "writers",
                "--known",
            ),
            Slot(
                "new",
                "New work",
                "The new assignment’s ZIP, or a file or folder for each student.",
                "writers",
                "--questioned",
                is_one_each=True,
            ),
        ),
        tables="class.csv",
    ),
    Question(
        "attribute",
        "Which of these people wrote it?",
        "You have an unsigned text, and some writing by each candidate.",
        "Rank the candidates",
        "Add more texts by each candidate, of the questioned text’s kind, or more candidates.",
        (
            Slot("candidates", "The candidates’ texts", _BY_WRITER, "writers", "--candidates"),
            Slot(
                "questioned",
                "Questioned texts",
                "Each is attributed on its own.",
                "texts",
                is_one_each=True,
            ),
        ),
    ),
    Question(
        "segment",
        "Does the writer change within this text?",
        "You have one long text, in which a second hand may have had a part.",
        "Search the text",
        "Give the whole work, and some known texts by each of its possible writers.",
        (
            Slot("text", "The text", "It needs several paragraphs.", "text"),
            Slot(
                "candidates",
                "The candidates’ texts",
                f"With these, each part gets a name. {_BY_WRITER}",
                "writers",
                "--candidates",
                is_optional=True,
            ),
        ),
        (
            Setting(
                "--prior",
                "How often the writer may change",
                "Say what you expected before you read the text.",
                {"": "Perhaps never", "0.05": "Every few pages", "0.5": "Every other paragraph"},
            ),
        ),
    ),
    Question(
        "cluster",
        "Which of these texts share a writer?",
        "You have a pile of unsigned texts, and do not know how many people wrote them.",
        "Group the texts",
        "Add more or longer texts, all of one kind.",
        (Slot("texts", "The texts", "Give files, a folder or a table.", "corpus"),),
        (
            Setting("--groups", "Number of writers", "Leave it empty unless you know it."),
            Setting(
                "--distance",
                "Method",
                "Scholars know Delta, so it makes a good cross-check.",
                {"": "avgraph’s own", "delta": "Cosine Delta"},
            ),
        ),
        tables="tables",
    ),
    Question(
        "validate",
        "How often is it right on texts like mine?",
        "You have texts whose writers you know, and want to test the method on them first.",
        "Measure the errors",
        "Add more writers, and more texts by each.",
        (
            Slot(
                "corpus",
                "Texts whose writers you know",
                f"Several texts by each of eight writers or more. {_BY_WRITER}",
                "writers",
            ),
            _REFERENCE,
        ),
        (Setting("--known-texts", "Known texts in a trial", "At most so many. By default 3."),),
    ),
)
QUESTIONS = {question.command: question for question in _QUESTIONS}
_FIELDS = {
    "--alias": "“Counts as”",
    "--reference": "“Reference texts”",
    "--language": "“Language”",
    "--speaker": "“Whose words to read”",
    "--keep-all": "the setting to keep everything",
}


def without_flags(message: str) -> str:
    """Where a command's message names one of its options, name the form's field."""
    flags = "|".join(_FIELDS)
    return re.sub(rf"(?<!\S)({flags})\b( '?[A-Z=]{{4,}}'?)?", lambda m: _FIELDS[m[1]], message)
