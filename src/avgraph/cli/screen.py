"""`avgraph screen`."""

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from avgraph.base.errors import AvgraphError
from avgraph.cli import options
from avgraph.cli.terminal import note, say, say_json, say_paragraphs

if TYPE_CHECKING:
    from avgraph.tasks.screen import Screening

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def screen(
    known: Annotated[Path, typer.Option(metavar="CORPUS", help="Earlier texts, a folder each.")],
    questioned: Annotated[Path, typer.Option(metavar="CORPUS", help="New texts, a folder each.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="TABLE", help=".csv, .tsv or .parquet")
    ] = None,
    model: options.ModelOption = options.BUILTIN,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> None:
    """Check each writer's new text against their earlier ones."""
    from avgraph.corpus.classes import read_class
    from avgraph.evidence.notices import Notice, notices
    from avgraph.evidence.verdict import CAVEAT
    from avgraph.questions import screen_texts
    from avgraph.reporting.outputs import SCREEN_TABLE, check_output, protect
    from avgraph.reporting.wording import screening_in_words
    from avgraph.tasks.screen import unanswered

    options.check_page(html, [known, questioned])
    if output:
        protect([known, questioned], output)
        check_output(output, SCREEN_TABLE)
    (earlier, lost), (new, unread) = read_class(known), read_class(questioned)
    note([*earlier.notes, *new.notes, *(f"Skipped an earlier text: {x.cause}" for x in lost)])
    by_author = defaultdict(list)
    for document in earlier.documents:
        by_author[str(document.author)].append(document.text)
    texts = [(str(d.author), _file(questioned, d.origin), d.text) for d in new.documents]
    rows = [
        unanswered(x.author, _file(questioned, x.origin), Notice("unreadable", x.cause))
        for x in unread
    ]
    choice = options.chosen(model, language, keep_all)
    found, about = screen_texts(choice, by_author, texts, rows, html, label)
    for row in found.rows:
        causes = (x.cause for x in lost if x.author == row.author)
        row.verdict.warnings.extend(notices("skipped_texts", causes))
    records = [
        {"author": row.author, "file": row.name, **asdict(row.verdict), "codes": row.verdict.codes}
        | {"better_fit": row.better_fit, "model": about, "caveat": CAVEAT}
        for row in found.rows
    ]
    if output:
        _write_table(output, records)
    if as_json:
        note([screening_in_words(found), *found.warnings])
        say_json(records)
    else:
        _print(found, about)
    if all("missing_text" in row.verdict.codes for row in found.rows):
        raise AvgraphError(f"No writer is in both {known} and {questioned}. Use the same names.")


def _print(found: "Screening", about: str) -> None:
    from avgraph.reporting.wording import FLAG_MEANS, screening_in_words, status_of

    say_paragraphs([screening_in_words(found), *(f"Warning: {w}" for w in found.warnings)])
    say("\n   Ratio  Finding       Writer and text")
    for row in found.rows:
        ratio = f"{10**row.verdict.log10_lr:.2f}" if row.verdict.log10_lr else "-"
        say(f"  {ratio:>6}  {status_of(row.verdict):12}  {row.author}: {row.name or 'no text'}")
        rival = [f"It fits {row.better_fit} better."] if row.better_fit else []
        for remark in [*rival, *row.verdict.warnings]:
            say(f"{'':26}{remark}")
    say("")
    say_paragraphs([FLAG_MEANS, about])


def _file(corpus: Path, origin: str) -> str:
    return str(corpus / origin) if corpus.is_dir() else origin


def _write_table(path: Path, records: list[dict[str, Any]]) -> None:
    from avgraph.corpus.vector_table import write_columns
    from avgraph.reporting.outputs import SCREEN_COLUMNS
    from avgraph.reporting.spreadsheets import write_csv

    rows = [
        [record[name] for name in SCREEN_COLUMNS[:-1]] + [" ".join(record["warnings"])]
        for record in records
    ]
    if delimiter := _DELIMITERS.get(path.suffix.lower()):
        write_csv(path, [SCREEN_COLUMNS, *rows], delimiter)
    else:
        write_columns(path, dict(zip(SCREEN_COLUMNS, zip(*rows, strict=True), strict=True)))
