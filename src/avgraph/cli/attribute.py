"""`avgraph attribute`."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_extra
from avgraph.cli.options import BUILTIN, text_files
from avgraph.cli.terminal import note, say, say_json

if TYPE_CHECKING:
    from avgraph.tasks.attribution import Attribution

SHOWN = 10


def attribute(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The texts to attribute.")],
    candidates: Annotated[
        Path | None,
        typer.Option(metavar="CORPUS", help="The candidates' texts, such as a folder for each."),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Or a model from the target `attribution`.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answers as JSON.")] = False,
) -> None:
    """Rank the possible authors of each text."""
    from avgraph.text.reading import read_text

    files, notes = text_files(paths)
    note(notes)
    texts = list(map(read_text, files))
    if candidates and model in (None, Path(BUILTIN)):
        answers = _among_candidates(candidates, texts, as_json)
    elif model and model != Path(BUILTIN) and not candidates:
        answers = _with_model(model, texts)
    else:
        raise AvgraphError(
            "Give either --candidates CORPUS, or --model DIR from the target `attribution`."
        )
    if as_json:
        say_json(
            [
                {
                    "file": str(file),
                    "author": answer.author,
                    "ranking": [{"author": a, "probability": p} for a, p in answer.ranking],
                    "warnings": answer.warnings,
                }
                for file, answer in zip(files, answers, strict=True)
            ]
        )
        return
    for file, answer in zip(files, answers, strict=True):
        ranking = [f"  {share:6.1%}  {author}" for author, share in answer.ranking[:SHOWN]]
        say("\n".join([str(file), *ranking, *(f"  Warning: {w}" for w in answer.warnings), ""]))
    say("The probabilities assume that one of these wrote the text. This is evidence, not proof.")


def _among_candidates(path: Path, texts: list[str], quiet: bool) -> list["Attribution"]:
    from avgraph.corpus.layouts import read_authored
    from avgraph.tasks.candidates import Candidates

    corpus = read_authored(path)
    note(corpus.notes)
    known = defaultdict(list)
    for document in corpus.documents:
        known[str(document.author)].append(document.text)
    candidates = Candidates(known, sources={d.text: d.source for d in corpus.documents if d.source})
    if candidates.accuracy is not None:
        say(
            f"Cross-validated accuracy on the known texts: {candidates.accuracy:.0%}.\n",
            error=quiet,
        )
    return list(map(candidates.attribute, texts))


def _with_model(folder: Path, texts: list[str]) -> list["Attribution"]:
    from avgraph.models.storage import model_kind

    model_kind(folder, "attribution")
    require_extra("attribution", "A saved attribution model")
    from avgraph.papers.poster.model import AttributionModel

    return AttributionModel.load(folder).attribute(texts)
