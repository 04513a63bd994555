"""`avgraph segment`."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from avgraph.base.errors import AvgraphError, counted
from avgraph.base.files import write_json
from avgraph.base.progress import track
from avgraph.cli import options
from avgraph.cli.terminal import note, say, say_json, say_paragraphs

if TYPE_CHECKING:
    from avgraph.evidence.notices import Notice
    from avgraph.tasks.choice import Choice
    from avgraph.tasks.segment import Segmentation, Turn

PRIOR_HELP = (
    "The chance of a new writer at each boundary, such as 0.5 in a forum's thread. By default, "
    "the text is as likely as not to have one writer."
)


def segment(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="The text.")] = None,
    candidates: options.CandidatesOption = None,
    prior: Annotated[float | None, typer.Option(metavar="P", help=PRIOR_HELP)] = None,
    folder: Annotated[
        Path | None, typer.Option("--input", "-i", metavar="DIR", help="Or PAN's problem-N.txt.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT_DIR")] = None,
    model: options.ModelOption = options.BUILTIN,
    speaker: options.SpeakerOption = None,
    alias: options.AliasOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> dict[str, Any] | None:
    """Find where the writer of a text changes, and which candidate wrote each part."""
    from avgraph.questions import segment_with
    from avgraph.reporting.wording import change_means, segmentation_in_words
    from avgraph.tasks.segment import check_prior
    from avgraph.text.reading import read_prose

    check_prior(prior)
    if alias and not candidates:
        raise AvgraphError("--alias joins the names in --candidates, and there are none.")
    if folder and output and not (file or html or as_json or candidates):
        _solve(options.chosen(model, language, keep_all), folder, output, prior)
        return None
    if not file or folder or output:
        raise AvgraphError("Give one FILE, or else only -i DIR and -o OUT_DIR.")
    options.check_page(html, [file, *(candidates or ())])
    text = read_prose(file, speaker or ())
    reader = (
        options.candidates(candidates, alias, model, language, keep_all)
        if candidates
        else options.chosen(model, language, keep_all)
    )
    found, about = segment_with(reader, text, prior, html, label)
    answer = {
        "paragraphs": [paragraph._asdict() for paragraph in found.paragraphs],
        "changes": found.changes,
        "probabilities": found.probabilities,
        "unit": found.unit,
        "warnings": found.warnings,
        "codes": found.codes,
        "model": about,
    }
    if as_json:
        say_json(answer)
        return answer
    turns = "\n".join(_line(found, turn) for turn in found.turns())
    warnings = [f"Warning: {warning}" for warning in found.warnings]
    say_paragraphs([segmentation_in_words(found), turns, *warnings, change_means(found), about])
    return answer


def _line(found: "Segmentation", turn: "Turn") -> str:
    from avgraph.reporting.wording import turn_in_words

    opening = found.paragraphs[turn.first]
    words = " ".join(found.text[opening.start : opening.end].split()[:8])[:60]
    return f"  {turn_in_words(turn, found.unit)}, from “{words}”"


def _solve(choice: "Choice", folder: Path, output: Path, prior: float | None) -> None:
    from avgraph.benchmark.answer_files import write_warnings
    from avgraph.corpus.style_change import PROBLEMS, find, read_lines, solution_name, usual_prior
    from avgraph.reporting.outputs import SOLUTION, WARNINGS, check_output

    if not (places := find(folder, PROBLEMS)):
        raise AvgraphError(f"{folder} holds no problem-N.txt.")
    for file, place in places.items():
        check_output(output / place / solution_name(file), SOLUTION)
    check_output(output / "warnings.jsonl", WARNINGS)
    folders: dict[Path, dict[Path, list[str]]] = defaultdict(dict)
    for file in places:
        folders[file.parent][file] = read_lines(file)
    warned = []
    for home, problems in folders.items():
        chance = prior or usual_prior(home, problems.values())
        note([] if prior else [f"The prior for {home} is {chance}. --prior sets another."])
        for file, lines in track(problems.items(), "Dividing"):
            changes, warnings = _changes(choice, lines, chance)
            write_json(output / places[file] / solution_name(file), {"changes": changes})
            if warnings:
                name = (places[file] / file.stem).as_posix()
                warned.append((name, warnings, [warning.code for warning in warnings]))
    write_warnings(output / "warnings.jsonl", warned)
    if warned:
        note([f"{output / 'warnings.jsonl'} has warnings for {counted(len(warned), 'problem')}."])
    say(f"Wrote {counted(len(places), 'solution')} to {output}.")


def _changes(choice: "Choice", lines: list[str], prior: float) -> tuple[list[int], list["Notice"]]:
    from avgraph.evidence.notices import Notice
    from avgraph.lang.detection import NoLanguage
    from avgraph.questions import segment_lines

    try:
        found = segment_lines(choice, lines, prior)
    except NoLanguage as error:
        return [0] * (len(lines) - 1), [Notice("language", str(error))]
    return found.changes, found.warnings
