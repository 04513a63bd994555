"""report.html: one offline page, with a section for each target whose results are there."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from avgraph import __version__
from avgraph.base.files import write_text
from avgraph.reporting.drawing import Plate, rendered, save_figure
from avgraph.reporting.pages import fill
from avgraph.reporting.tabulation import Table, shown

SECTIONS = ("corpus", "verification", "comparison", "benchmark", "attribution")


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str] = ()
    notes: Sequence[str] = ()
    tables: Sequence[Table] = ()
    plates: Sequence[Plate] = ()


def publish(section: Section, order: str, output: Path) -> None:
    """Write a section's tables, figures and HTML. `order` is the job's, which has its settings."""
    results = output.parent.parent
    for table in section.tables:
        table.write(results / "tables")
    pictures = []
    for plate in section.plates:
        for form in ("png", "pdf"):
            save_figure(plate.figure, results / "figures" / f"{plate.name}.{form}")
        pictures.append((plate.caption, rendered(plate.figure)))
    settings = json.dumps(json.loads(order)["settings"], indent=2, ensure_ascii=False)
    values = {"section": section, "pictures": pictures, "settings": settings, "shown": shown}
    write_text(output, fill("report.section.html", **values))


def join_report(sections: Sequence[Path], output: Path) -> None:
    parts = [file.read_text("utf-8") for file in sections if file.exists()]
    write_text(output, fill("report.html", sections=parts, version=__version__))
