"""The options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from avgraph.base.errors import AvgraphError

if TYPE_CHECKING:
    from avgraph.corpus.records import Document
    from avgraph.tasks.candidates import Candidates
    from avgraph.tasks.choice import Choice

BUILTIN = "builtin"

ModelOption = Annotated[
    str, typer.Option("--model", metavar="DIR", help="A saved model, such as results/model.")
]
ReferenceOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="TEXTS", help="A few dozen texts of the same kind, by other writers. Repeatable."
    ),
]
CandidatesOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="CORPUS", help="The candidates' texts, such as a folder for each. Repeatable."
    ),
]
AliasOption = Annotated[
    list[str] | None,
    typer.Option(
        "--alias", metavar="FOUND=WRITER", help="Join a name as found to a writer. Repeatable."
    ),
]
SpeakerOption = Annotated[
    list[str] | None,
    typer.Option("--speaker", metavar="NAME", help="Whose messages to read, of a chat's senders."),
]
LanguageOption = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="Such as en or de. By default it is detected."),
]
KeepAllOption = Annotated[
    bool, typer.Option("--keep-all", help="Keep quoted mail, reference lists and the like.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")]
HtmlOption = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE.html", help="Write a page that gives the reasons."),
]
LabelOption = Annotated[
    str, typer.Option("--label", metavar="TEXT", help="Your name for the case, for the page.")
]


def check_page(html: Path | None, inputs: Iterable[Path | None]) -> None:
    from avgraph.reporting.outputs import PAGE, check_output, protect

    if html:
        protect(inputs, html)
        check_output(html, PAGE)


def chosen(model: str, language: str | None, keep_all: bool) -> "Choice":
    from avgraph.tasks.choice import Choice

    return Choice.of(model, language and language.lower(), keep_all)


def aliases(pairs: list[str] | None) -> dict[str, str]:
    writers: dict[str, str] = {}
    for pair in pairs or ():
        found, _, writer = (part.strip() for part in pair.rpartition("="))
        if not found or not writer:
            raise AvgraphError(
                f"--alias {pair}: write it FOUND=WRITER, in quotes if it has spaces."
            )
        if writers.setdefault(found, writer) != writer:
            raise AvgraphError(f"--alias gives {found} to both {writers[found]} and {writer}.")
    return writers


def candidates(
    paths: list[Path], alias: list[str] | None, model: str, language: str | None, keep_all: bool
) -> "Candidates":
    from avgraph.cli.terminal import note
    from avgraph.corpus.gathering import gather
    from avgraph.tasks.candidates import Candidates

    corpus = gather(paths, aliases(alias))
    note(corpus.notes)
    language = language and language.lower()
    return Candidates.of(corpus.documents, model=model, language=language, keep_all=keep_all)


def references(
    paths: list[Path] | None, alias: list[str] | None = None
) -> tuple[list["Document"], list[str]]:
    from avgraph.corpus.gathering import gather

    if alias and not paths:
        raise AvgraphError("--alias joins the names in --reference, and there is none.")
    corpus = gather(paths or [], aliases(alias), signed=False)
    return corpus.documents, corpus.notes
