"""The `avgraph` command."""

import os
import sys
from typing import Annotated

import typer

from avgraph import __version__
from avgraph.base.errors import AvgraphError, describe
from avgraph.cli import (
    attribute,
    cluster,
    embed,
    graph,
    pan,
    replay,
    screen,
    segment,
    serve,
    text,
    validate,
    verify,
    workflow,
)
from avgraph.cli.recording import recorded
from avgraph.cli.terminal import say

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
CASE_COMMANDS = (
    *(verify.verify, attribute.attribute, screen.screen),
    *(segment.segment, cluster.cluster, validate.validate),
)
app.command()(serve.serve)
for case_command in CASE_COMMANDS:
    app.command()(recorded(case_command))
for command in (replay.replay, text.text, embed.embed, graph.graph, pan.predict, pan.evaluate):
    app.command()(command)
app.command()(workflow.init)
app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    options_metavar="[SNAKEMAKE'S ARGUMENTS]",
)(workflow.run)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"avgraph {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Tell who wrote a text from graphs of its grammar."""


def main(arguments: list[str] | None = None) -> None:
    # A case is many small products, which a second thread only slows.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(arguments, prog_name="avgraph")
    except (AvgraphError, OSError) as error:
        say(f"Error: {describe(error)}", error=True)
        sys.exit(1)
    except MemoryError:
        say("Error: out of memory. Give fewer or shorter texts.", error=True)
        sys.exit(1)
