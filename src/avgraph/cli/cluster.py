"""`avgraph cluster`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from avgraph.base.errors import AvgraphError
from avgraph.cli import options
from avgraph.cli.terminal import note, one_line, say_json, say_paragraphs
from avgraph.corpus.records import Document


def cluster(
    texts: Annotated[
        list[Path], typer.Argument(metavar="TEXTS...", help="Folders, files or any corpora.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="For the page, figures and exports."),
    ] = None,
    groups: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The number of groups, if you know it.")
    ] = None,
    distance: Annotated[
        Literal["style", "delta"], typer.Option(help="delta is Cosine Delta, as a cross-check.")
    ] = "style",
    model: options.ModelOption = options.BUILTIN,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> list[dict[str, Any]]:
    """Group texts by writer, with a consensus tree."""
    from avgraph.corpus.gathering import read_each
    from avgraph.questions import cluster_with
    from avgraph.reporting import cluster_wording as wording
    from avgraph.reporting.outputs import GROUPING_FILES, check_grouping, protect
    from avgraph.tasks.cluster import Request

    if output and any(p.is_dir() and output.resolve().is_relative_to(p.resolve()) for p in texts):
        raise AvgraphError(
            f"{output} is among the texts, and would be read next time. Choose another."
        )
    html = html or (output and output / "clusters.html")
    options.check_page(html, texts)
    if output:
        protect(texts, *(output / name for name in GROUPING_FILES))
        check_grouping(output)
    corpus = read_each(texts, signed=False)
    note(corpus.notes)
    named = _named(corpus.documents)
    authors = {name: document.author for name, document in named.items() if document.author}
    found, method = cluster_with(
        options.chosen(model, language, keep_all),
        {name: document.text for name, document in named.items()},
        Request(distance, groups, authors),
        output,
        html,
        label,
    )
    records = [{"file": name, "cluster": number} for name, number in found.clusters.items()]
    if as_json:
        note(found.warnings)
        say_json(records)
        return records
    listed = (
        "\n".join([f"  Group {number}", *(f"    {one_line(name)}" for name in names)])
        for number, names in wording.members(found).items()
    )
    paragraphs = [
        wording.clustering_in_words(found),
        *listed,
        wording.agreement_in_words(found),
        *(f"Warning: {warning}" for warning in found.warnings),
        wording.GROUP_MEANS,
        method,
        f"The reasons are in {html}." if html else "",
    ]
    say_paragraphs(list(filter(None, paragraphs)))
    return records


def _named(documents: list[Document]) -> dict[str, Document]:
    named: dict[str, Document] = {}
    for document in documents:
        name = document.origin
        named[f"{name}, second text" if name in named else name] = document
    return named
