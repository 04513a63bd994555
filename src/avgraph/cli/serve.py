"""`avgraph serve`."""

from typing import Annotated

import typer

from avgraph.base.errors import AvgraphError
from avgraph.cli.terminal import say


def serve(
    port: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=65535, help="By default 0: any free one."),
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Ask any of these questions in your browser. Nothing leaves this computer."""
    from avgraph.app import server

    server.serve(port, _run, _announce, browser=not no_browser)


def _announce(address: str) -> None:
    say(address)
    say("Open that address in a browser. Ctrl-C stops avgraph and removes your texts.", error=True)


def _run(arguments: list[str]) -> None:
    from avgraph.cli.main import app

    try:
        app(arguments, prog_name="avgraph", standalone_mode=False)
    except typer.BadParameter as error:
        raise AvgraphError(error.format_message()) from None
