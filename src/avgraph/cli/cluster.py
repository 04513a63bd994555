"""`avgraph cluster`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from avgraph.base.errors import AvgraphError
from avgraph.cli import options
from avgraph.cli.terminal import note, say_json, say_paragraphs


def cluster(
    texts: Annotated[Path, typer.Argument(metavar="TEXTS", help="A folder, or any corpus.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="For the page, figures and exports."),
    ] = None,
    model: options.ModelOption = options.BUILTIN,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> list[dict[str, Any]]:
    """Group texts by writer, and choose the number of writers."""
    from avgraph.corpus.layouts import read_texts
    from avgraph.questions import cluster_with
    from avgraph.reporting.outputs import GROUPING_FILES, check_grouping, protect
    from avgraph.reporting.wording import GROUP_MEANS, clustering_in_words, members

    if output and texts.is_dir() and output.resolve().is_relative_to(texts.resolve()):
        raise AvgraphError(
            f"{output} is among the texts, and would be read next time. Choose another."
        )
    html = html or (output and output / "clusters.html")
    options.check_page(html, [texts])
    if output:
        protect([texts], *(output / name for name in GROUPING_FILES))
        check_grouping(output)
    corpus, named = read_texts(texts), dict[str, str]()
    note(corpus.notes)
    for document in corpus.documents:
        is_file = texts.is_dir() and (texts / document.origin).is_file()
        name = str(texts / document.origin) if is_file else document.origin
        named[f"{name}, second text" if name in named else name] = document.text
    found, about = cluster_with(options.chosen(model, language, keep_all), named, html, label)
    if output:
        from avgraph.reporting.cluster_files import write_cluster_files

        write_cluster_files(found, output)
    records = [{"file": name, "cluster": number} for name, number in found.clusters.items()]
    if as_json:
        note(found.warnings)
        say_json(records)
        return records
    groups = (
        "\n".join([f"  Group {number}", *(f"    {name}" for name in names)])
        for number, names in members(found).items()
    )
    warnings = [f"Warning: {warning}" for warning in found.warnings]
    ending = [GROUP_MEANS, about, *[f"The reasons are in {html}."] * bool(html)]
    say_paragraphs([clustering_in_words(found), *groups, *warnings, *ending])
    return records
