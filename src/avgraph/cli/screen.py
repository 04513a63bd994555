"""`avgraph screen`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from avgraph import __version__
from avgraph.cli import options
from avgraph.cli.terminal import note, one_line, say, say_json, say_paragraphs

if TYPE_CHECKING:
    from avgraph.tasks.screen import Screening

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def screen(
    known: Annotated[
        list[Path],
        typer.Option(
            metavar="CORPUS", help="Earlier texts: a folder each, or a download. Repeatable."
        ),
    ],
    questioned: Annotated[
        list[Path], typer.Option(metavar="CORPUS", help="New texts, likewise. Repeatable.")
    ],
    alias: options.AliasOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="TABLE", help=".csv, .tsv or .parquet")
    ] = None,
    model: options.ModelOption = options.BUILTIN,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    pages: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a page for each writer, which names nobody else."),
    ] = None,
    label: options.LabelOption = "",
) -> list[dict[str, Any]]:
    """Check each writer's new text against their earlier ones."""
    from avgraph.corpus.classes import read_roll
    from avgraph.evidence.verdict import CAVEAT
    from avgraph.questions import require_comparison, screen_roll
    from avgraph.reporting.matches import matches_in_words
    from avgraph.reporting.outputs import SCREEN_TABLE, check_output, protect
    from avgraph.reporting.wording import screening_in_words

    options.check_page(html, known + questioned)
    if output:
        protect(known + questioned, output)
        check_output(output, SCREEN_TABLE)
    roll = read_roll(known, questioned, options.aliases(alias))
    note(roll.notes)
    choice = options.chosen(model, language, keep_all)
    found, about = screen_roll(choice, roll, html, label, pages)
    matches = {match.writer: match for match in found.matches}
    records = [
        {"author": row.author, "file": row.name, **asdict(row.verdict), "codes": row.verdict.codes}
        | {"found_as": matches[row.author].found, "known_files": matches[row.author].known}
        | {"better_fit": row.better_fit, "model": about, "caveat": CAVEAT, "version": __version__}
        for row in found.rows
    ]
    if output:
        _write_table(output, records)
    summary = [screening_in_words(found), matches_in_words(found.matches)]
    if as_json:
        note([*summary, *found.warnings])
        say_json(records)
    else:
        _print(found, summary, about)
    require_comparison(found)
    return records


def _print(found: "Screening", summary: list[str], about: str) -> None:
    from avgraph.reporting.wording import FLAG_MEANS, status_of

    say_paragraphs([*summary, *(f"Warning: {warning}" for warning in found.warnings)])
    say("\n   Ratio  Finding       Writer and text")
    for row in found.rows:
        ratio = f"{10**row.verdict.log10_lr:.2f}" if row.verdict.log10_lr else "-"
        name = one_line(row.name or "no text")
        say(f"  {ratio:>6}  {status_of(row.verdict):12}  {row.author}: {name}")
        rival = [f"It fits {row.better_fit} better."] if row.better_fit else []
        for remark in [*rival, *row.verdict.warnings]:
            say(f"{'':26}{one_line(remark)}")
    say("")
    say_paragraphs([FLAG_MEANS, about])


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
