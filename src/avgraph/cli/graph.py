"""`avgraph graph`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing
from avgraph.cli import options
from avgraph.cli.terminal import note, say, say_json


def graph(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A text in any format.")],
    kind: Annotated[Literal["short", "med", "full"], typer.Option(help="Which graph.")] = "med",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .png, .svg, .pdf or .graphml file.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the nodes and edges.")] = False,
    speaker: options.SpeakerOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
) -> None:
    """Draw or export one text's co-occurrence graph."""
    import networkx as nx

    from avgraph.papers.siamese import export
    from avgraph.reporting.outputs import GRAPH, check_output, protect
    from avgraph.tasks.annotation import left_out_notes
    from avgraph.text.own_words import own_words
    from avgraph.text.reading import read_prose

    if output:
        protect([file], output)
        check_output(output, GRAPH)
    prose = own_words(read_prose(file, speaker or ()), keep_all)
    note([*prose.notes, *left_out_notes([prose])])
    network = export.text_graph(prose.blanked(), kind, language=language)
    if not network:
        raise AvgraphError(f"{file} has no words or marks, so it has no graph.")
    if output and output.suffix.lower() == ".graphml":
        with replacing(output) as scratch:
            nx.write_graphml(network, scratch)
    elif output:
        from avgraph.reporting.drawing import save_figure
        from avgraph.reporting.graph_figure import draw_graph

        save_figure(draw_graph(network), output)
    if as_json:
        say_json(export.as_json(network))
    else:
        done = (
            f"Wrote {output}." if output else "Add -o graph.png to draw it, or --json to list it."
        )
        say(f"The {kind} graph has {len(network):,} nodes and {network.size():,} edges. {done}")
