"""`avgraph segment`."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from avgraph.base.errors import AvgraphError, counted
from avgraph.base.files import write_json
from avgraph.base.progress import track
from avgraph.cli import options
from avgraph.cli.terminal import note, say, say_json, say_paragraphs

if TYPE_CHECKING:
    from avgraph.tasks.choice import Choice


def segment(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="The text.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--input", "-i", metavar="DIR", help="Or PAN's problem-N.txt.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT_DIR")] = None,
    model: options.ModelOption = options.BUILTIN,
    speaker: options.SpeakerOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> dict[str, Any] | None:
    """Find where the writer of a text changes."""
    from avgraph.questions import segment_with
    from avgraph.reporting.wording import CHANGE_MEANS, segmentation_in_words
    from avgraph.text.reading import read_prose

    if folder and output and not (file or html or as_json):
        _solve(options.chosen(model, language, keep_all), folder, output)
        return None
    if not file or folder or output:
        raise AvgraphError("Give one FILE, or else only -i DIR and -o OUT_DIR.")
    options.check_page(html, [file])
    choice = options.chosen(model, language, keep_all)
    found, about = segment_with(choice, read_prose(file, speaker or ()), html, label)
    lists = {"changes": found.changes, "probabilities": found.probabilities}
    paragraphs = [paragraph._asdict() for paragraph in found.paragraphs]
    warned = {"warnings": found.warnings, "codes": found.codes}
    answer = {"paragraphs": paragraphs, **lists, **warned, "model": about}
    if as_json:
        say_json(answer)
        return answer
    lines = []
    for writer, group in groupby(enumerate(found.paragraphs, start=1), lambda row: row[1].author):
        (first, opening), *rest = group
        words = " ".join(found.text[opening.start : opening.end].split()[:8])[:60]
        lines.append(
            f"  Writer {writer}: paragraphs {first} to {first + len(rest)}, from “{words}”"
        )
    warnings = [f"Warning: {warning}" for warning in found.warnings]
    say_paragraphs([segmentation_in_words(found), "\n".join(lines), *warnings, CHANGE_MEANS, about])
    return answer


def _solve(choice: "Choice", folder: Path, output: Path) -> None:
    from avgraph.benchmark.answer_files import write_warnings
    from avgraph.evidence.notices import Notice
    from avgraph.lang.detection import NoLanguage
    from avgraph.questions import segment_with
    from avgraph.reporting.outputs import SOLUTION, WARNINGS, check_output
    from avgraph.text.formats.plain import decode
    from avgraph.text.prose import Prose

    if not (files := sorted(folder.glob("problem-*.txt"))):
        raise AvgraphError(f"{folder} holds no problem-N.txt.")
    solutions = {file: output / f"solution-{file.stem}.json" for file in files}
    for path in solutions.values():
        check_output(path, SOLUTION)
    check_output(output / "warnings.jsonl", WARNINGS)
    warned = []
    for file in track(files, "Dividing"):
        # Each line is a paragraph, so none may be lost or joined to the next.
        lines = decode(file.read_bytes(), file).removesuffix("\n").split("\n")
        text = Prose("\n".join(f"{line}\u2060" for line in lines))
        try:
            found = segment_with(choice, text, None, "", by_line=True)[0]
            changes = found.changes
            warnings = found.warnings
        except NoLanguage as error:
            changes = [0] * (len(lines) - 1)
            warnings = [Notice("language", str(error))]
        write_json(solutions[file], {"changes": changes})
        if warnings:
            warned.append((file.stem, warnings, [warning.code for warning in warnings]))
    write_warnings(output / "warnings.jsonl", warned)
    if warned:
        note([f"{output / 'warnings.jsonl'} has warnings for {counted(len(warned), 'problem')}."])
    say(f"Wrote {counted(len(files), 'solution')} to {output}.")
