"""Fill HTML templates. Every value is escaped, and pictures are embedded."""

import base64
import shlex
from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from avgraph import __version__
from avgraph.base.errors import counted
from avgraph.base.files import text_sha256
from avgraph.base.record import current_run
from avgraph.evidence.verdict import SCALE
from avgraph.models.verifier import Model
from avgraph.reporting.case_record import Record, is_unset, libraries, model_checksum
from avgraph.text.cleaning import without_steering
from avgraph.text.prose import Cut, Prose, left_out_in_words


class Heading(NamedTuple):
    label: str  # the user's own name for the case
    checksums: Mapping[str, str]  # of its texts, for a page that no command wrote
    is_whole: bool = False  # so that the page names nothing else of the command's

    @classmethod
    def of(cls, label: str, texts: Mapping[str, str]) -> "Heading":
        sums = {name: text_sha256(text) for name, text in texts.items()}
        return cls(label, sums)


def with_joined_cuts(prose: Prose) -> Prose:
    """Make one cut of the lines that were left out together, so that `shown` marks them once."""
    cuts: list[Cut] = []
    for cut in prose.cuts:
        if cuts and cuts[-1].reason == cut.reason and not prose[cuts[-1].end : cut.start].strip():
            cuts[-1] = cuts[-1]._replace(end=cut.end)
        else:
            cuts.append(cut)
    return Prose(prose, cuts)


def shown(prose: Prose, start: int, end: int) -> str:
    """Return a stretch of a text for a page. What was left out may be private, or another's."""
    parts = []
    reached = start
    for cut in prose.cuts:
        if cut.start < end and cut.end > start:
            parts.append(prose[reached : cut.start])
            words = len(prose[max(cut.start, start) : min(cut.end, end)].split())
            parts.append(f"[{counted(words, 'word')} left out: {cut.reason}]")
            reached = cut.end
    return "".join(parts) + prose[reached:end]


def fill(template: str, **values: Any) -> str:
    return without_steering(_environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("avgraph.reporting", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["png"] = lambda data: (
        "data:image/png;base64," + base64.b64encode(data).decode()
    )
    environment.filters["left_out"] = left_out_in_words
    environment.globals["SCALE"] = SCALE
    return environment


def fill_finding(template: str, model: Model | None, heading: Heading, **values: Any) -> str:
    """Fill a page that extends finding.html. A command's page carries that command's record."""
    checksums = dict(heading.checksums)
    command_line = []
    unset = []
    if (run := current_run()) and not heading.is_whole:
        record = Record.of(run, None, Path())
        checksums = record.inputs
        command_line = list(map(shlex.quote, ["avgraph", record.command, *record.command_line()]))
        unset = [flag for flag, value in record.options.items() if is_unset(value)]
    if model and model.folder:
        checksums.update([model_checksum(model.folder, Path())])
    shared = {
        "label": heading.label,
        "today": date.today().isoformat(),
        "versions": {"avgraph": __version__} | libraries(),
        "checksums": checksums,
        "command_line": command_line,
        "unset": unset,
    }
    return fill(template, model=model, **shared | values)
