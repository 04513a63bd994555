"""`avgraph attribute`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_extra
from avgraph.base.files import write_text
from avgraph.base.progress import track
from avgraph.cli import options
from avgraph.cli.terminal import note, one_line, say, say_json

if TYPE_CHECKING:
    from avgraph.tasks.attribution import Attribution

SHOWN = 10


def attribute(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The texts to attribute.")],
    candidates: options.CandidatesOption = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Or a model from the target `attribution`.")
    ] = None,
    speaker: options.SpeakerOption = None,
    alias: options.AliasOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> list[dict[str, Any]]:
    """Rank the possible authors of each text."""
    from avgraph.corpus.case_files import read_questioned
    from avgraph.reporting.wording import accuracy_in_words, attribution_in_words
    from avgraph.text.prose import left_out_in_words

    options.check_page(html, [*paths, *(candidates or ())])
    language = language and language.lower()
    questioned = read_questioned(paths, speaker or ())
    note(questioned.notes)
    files = [document.origin for document in questioned.documents]
    texts = [document.text for document in questioned.documents]
    is_saved = model not in (None, Path(options.BUILTIN))
    if is_saved == bool(candidates):
        raise AvgraphError(
            "Give either --candidates CORPUS, or --model DIR from the target `attribution`."
        )
    if candidates:
        known = options.candidates(candidates, alias, options.BUILTIN, language, keep_all)
        say(f"{accuracy_in_words(known.accuracy)}\n", as_json)
        answers = list(map(known.attribute, track(texts, "Ranking")))
        if html:
            from avgraph.reporting.attribution_page import attribution_page

            write_text(html, attribution_page(known, files, texts, answers, label))
    elif alias:
        raise AvgraphError("--alias joins the names in --candidates, and there are none.")
    elif html or language not in (None, "en"):
        raise AvgraphError(
            "A saved attribution model is for English, and has no page. Use --candidates."
        )
    else:
        answers = _with_model(cast(Path, model), texts, language, keep_all)
    records = [
        {"file": file, **asdict(answer), "codes": answer.codes}
        | {"ranking": [{"author": a, "probability": p} for a, p in answer.ranking]}
        for file, answer in zip(files, answers, strict=True)
    ]
    if as_json:
        say_json(records)
        return records
    for file, answer in zip(files, answers, strict=True):
        is_plain = answer.author and "several_hands" not in answer.codes
        lines = [] if is_plain else [f"  {attribution_in_words(answer)}"]
        lines += [f"  {share:6.1%}  {author}" for author, share in answer.ranking[:SHOWN]]
        if answer.none_probability is not None:
            lines.append(
                f"  That it is none of them, at even prior odds: {answer.none_probability:.0%}"
            )
        lines += [f"  Warning: {warning}" for warning in answer.warnings]
        lines += [f"  {left_out_in_words(answer.left_out)}"] if answer.left_out else []
        say("\n".join(map(one_line, [file, *lines, ""])))
    say("The ranking assumes that one of these wrote the text. This is evidence, not proof.")
    return records


def _with_model(
    folder: Path, texts: Sequence[str], language: str | None, keep_all: bool
) -> list["Attribution"]:
    from avgraph.evidence.notices import notices
    from avgraph.models.storage import model_kind
    from avgraph.text.own_words import own_words

    model_kind(folder, "attribution")
    require_extra("attribution", "A saved attribution model")
    from avgraph.papers.poster.model import AttributionModel

    own = [own_words(text, keep_all) for text in texts]
    answers = AttributionModel.load(folder).attribute([prose.kept() for prose in own], language)
    return [
        replace(
            answer,
            warnings=[*answer.warnings, *notices("damaged_text", prose.notes)],
            left_out=dict(prose.left_out()),
        )
        for answer, prose in zip(answers, own, strict=True)
    ]
