"""Give a case command `--record`, and its pages an account of the run.

A case command returns the value that `--json` prints. Its paths are inputs, but for OUTPUTS.
"""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from avgraph.base.errors import AvgraphError
from avgraph.base.record import Run, running
from avgraph.cli.options import BUILTIN

OUTPUTS = ("html", "output", "pages")
REPLAY = "replay"  # as a context's `obj`: write nothing, and return the record

RecordOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE.json", help="Write a record, from which `replay` repeats the case."),
]


def recorded(command: Callable[..., object]) -> Callable[..., object]:
    @wraps(command)
    def run_case(context: typer.Context, record: Path | None, **values: Any) -> object:
        from avgraph.reporting.case_record import Record
        from avgraph.reporting.outputs import RECORD, check_output, protect

        run = _run_of(context, values)
        if context.obj == REPLAY:
            with running(run):
                answer = command(**values | dict.fromkeys(values.keys() & OUTPUTS))
            return Record.of(run, answer, Path())
        if record and run.options.get("--input"):
            raise AvgraphError("A folder of problems is not one case, so it has no record.")
        if record:
            protect(run.inputs, record)
            check_output(record, RECORD)
        with running(run):
            answer = command(**values)
        if record:
            Record.of(run, answer, record.parent).write(record)
        return None

    keyword = inspect.Parameter.KEYWORD_ONLY
    added = [
        inspect.Parameter("record", keyword, annotation=RecordOption, default=None),
        inspect.Parameter("context", keyword, annotation=typer.Context),
    ]
    parameters = [*inspect.signature(command).parameters.values(), *added]
    vars(run_case)["__signature__"] = inspect.Signature(parameters)  # which typer reads
    run_case.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run_case


def _run_of(context: typer.Context, given: dict[str, Any]) -> Run:
    values = dict(given)
    saved = str(values["model"] or BUILTIN) != BUILTIN
    if saved:
        values["model"] = Path(values["model"])
    arguments = []
    options = {}
    for parameter in context.command.params:
        name = str(parameter.name)
        if parameter.param_type_name == "argument":
            arguments += _paths([values[name]])
        elif name in values:
            options[max(parameter.opts, key=len)] = values[name]
    inputs = _paths(value for name, value in values.items() if name not in (*OUTPUTS, "model"))
    outputs = _paths(values.get(name) for name in OUTPUTS)
    models = {values["model"]} if saved else set()
    return Run(str(context.info_name), arguments, options, inputs, outputs, models)


def _paths(values: Iterable[object]) -> list[Path]:
    lists = (value if isinstance(value, list | tuple) else [value] for value in values)
    return [each for several in lists for each in several if isinstance(each, Path)]
