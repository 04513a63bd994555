"""report.html: one offline page, with a section for each target whose results are there."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from avgraph import __version__
from avgraph.base.files import write_text
from avgraph.reporting.drawing import Plate, rendered, save_figure
from avgraph.reporting.pages import fill
from avgraph.reporting.tabulation import Table, is_best, shown

SECTIONS = ("corpus", "verification", "comparison", "benchmark", "attribution")
_AFTER_CONTENTS = "<!-- section -->"  # in a section's file, its entry in the contents comes first


@dataclass(frozen=True)
class Section:
    """Its first table and its first plate are shown, and the rest are folded away."""

    title: str
    paragraphs: Sequence[str] = ()
    notes: Sequence[str] = ()
    tables: Sequence[Table] = ()
    plates: Sequence[Plate] = ()
    finding: str = ""  # for the top of the report


def publish(section: Section, order: str, output: Path) -> None:
    """Write a section's tables, figures and HTML. `order` is the job's, which has its settings."""
    results = output.parent.parent
    for table in section.tables:
        table.write(results / "tables")
    for plate in section.plates:
        for form in ("png", "pdf"):
            save_figure(plate.figure, results / "figures" / f"{plate.name}.{form}")
    pictures = {plate.name: rendered(plate.figure) for plate in section.plates}
    settings = json.dumps(json.loads(order)["settings"], indent=2, ensure_ascii=False)
    values = {"section": section, "pictures": pictures, "settings": settings}
    write_text(output, fill("report.section.html", **values, shown=shown, is_best=is_best))


def join_report(sections: Sequence[Path], output: Path) -> None:
    texts = [file.read_text("utf-8") for file in sections if file.exists()]
    parts = [text.rpartition(_AFTER_CONTENTS)[::2] for text in texts]
    write_text(output, fill("report.html", sections=parts, version=__version__))
