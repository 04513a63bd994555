"""`avgraph replay`."""

import io
from contextlib import chdir, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from avgraph import __version__
from avgraph.base.errors import AvgraphError, counted, describe
from avgraph.cli.recording import REPLAY
from avgraph.cli.terminal import say

if TYPE_CHECKING:
    from avgraph.reporting.case_record import Record

SHOWN = 30


def replay(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE.json", help="What --record wrote.")],
) -> None:
    """Repeat a recorded case, and check that its inputs and its answer are the same."""
    from avgraph.reporting.case_record import Record

    record = Record.read(file)
    differences = list(record.changed_inputs(file.parent))
    try:
        with chdir(file.parent), redirect_stdout(io.StringIO()):
            again = _repeat(record, context.find_root().command)
        differences += record.differences(again)
    except (AvgraphError, OSError) as error:
        differences.append(f"The case could not be repeated: {describe(error)}")
    if record.version != __version__:
        say(f"The version differs: the record is of {record.version}, and this is {__version__}.")
    if not differences:
        inputs = counted(len(record.inputs), "input")
        say(f"Repeated {record.command}: the {inputs}, the model and the answer are the same.")
        return
    say("\n".join(differences[:SHOWN]))
    raise AvgraphError(f"The case is not as recorded: {counted(len(differences), 'difference')}.")


def _repeat(record: "Record", commands: Any) -> "Record":
    """The record may be a stranger's, so it can run only a case command, which writes nothing."""
    command = commands.commands.get(record.command)
    flags = {flag for option in command.params for flag in option.opts} if command else set()
    if "--record" not in flags:
        raise AvgraphError(f"{record.command!r} is not a case command.")
    if unknown := sorted(record.options.keys() - flags):
        raise AvgraphError(f"This avgraph's {record.command} has no option {unknown[0]}.")
    try:
        context = command.make_context(record.command, record.command_line(), obj=REPLAY)
    except typer.BadParameter as error:
        raise AvgraphError(error.format_message()) from None
    with context:
        return command.invoke(context)
