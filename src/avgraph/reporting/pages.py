"""Fill HTML templates. Every value is escaped, and pictures are embedded."""

import base64
import hashlib
import platform
from collections.abc import Mapping
from datetime import date
from importlib.metadata import version
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from avgraph import __version__
from avgraph.base.errors import counted
from avgraph.base.files import file_sha256
from avgraph.models.verifier import Model
from avgraph.text.prose import Cut, Prose, left_out_in_words


class Heading(NamedTuple):
    label: str  # the user's own name for the case
    checksums: Mapping[str, str]  # of its inputs

    @classmethod
    def of(cls, label: str, texts: Mapping[str, str]) -> "Heading":
        sums = {name: hashlib.sha256(text.encode()).hexdigest() for name, text in texts.items()}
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
    return environment.get_template(template).render(values)


def fill_finding(template: str, model: Model | None, heading: Heading, **values: Any) -> str:
    """Fill a page that extends finding.html."""
    checksums = dict(heading.checksums)
    if model and model.folder:  # model.json holds the checksum of the weights
        checksums["model.json"] = file_sha256(model.folder / "model.json")
    versions = {"avgraph": __version__, "Python": platform.python_version()}
    versions |= {name: version(name) for name in ("numpy", "unidecode")}
    shared = {"label": heading.label, "today": date.today().isoformat(), "versions": versions}
    return fill(template, model=model, checksums=checksums, **shared, **values)
