"""`avgraph validate`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from avgraph import __version__
from avgraph.cli import options
from avgraph.cli.terminal import say_json, say_paragraphs


def validate(
    corpus: Annotated[
        list[Path],
        typer.Argument(metavar="CORPUS...", help="Texts whose writers you know, several each."),
    ],
    known_texts: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most known texts that a case has.")
    ] = 3,
    model: options.ModelOption = options.BUILTIN,
    reference: options.ReferenceOption = None,
    alias: options.AliasOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> dict[str, Any]:
    """Measure how often verify is right on your own texts."""
    from avgraph import api
    from avgraph.reporting import validation_wording as wording

    options.check_page(html, [*corpus, *(reference or ())])
    found = api.validate(
        corpus,
        reference=reference or (),
        aliases=options.aliases(alias),
        known_texts=known_texts,
        model=model,
        language=language and language.lower(),
        keep_all=keep_all,
        html=html,
        label=label,
    )
    answer = asdict(found) | {
        "codes": found.codes,
        "caveat": wording.LIMITS,
        "version": __version__,
    }
    if as_json:
        say_json(answer)
        return answer
    table = [wording.Row("", "Value", "95% interval", ""), *wording.rows(found)]
    lines = (f"  {r.name:15} {r.value:>6}  {r.interval:16}  {r.meaning}".rstrip() for r in table)
    paragraphs = [wording.finding(found), wording.design(found), "\n".join(lines)]
    paragraphs += wording.declined(found)
    paragraphs += (f"Warning: {warning}" for warning in found.warnings)
    paragraphs += [found.model, wording.LIMITS]
    if html:
        paragraphs.append(f"The Tippett plot is in {html}.")
    say_paragraphs(paragraphs)
    return answer
