"""What all figures share."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from unidecode import unidecode

from avgraph.base.files import write_bytes

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#777777"

# Okabe and Ito's colours, which colour-blind readers tell apart. Lines differ in dashes too.
COLOURS = [BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
COLUMN, PAGE = 3.4, 7.0  # inches: the widths at which a paper prints figures
_STYLE: Any = {
    "text.parse_math": False,  # $PUNCT and PRP$ are not formulas
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=COLOURS * 3) + cycler(linestyle=["-", "--", "-."] * 7),
    "legend.frameon": False,
    "pdf.fonttype": 42,  # TrueType: publishers refuse Type 3
    "svg.hashsalt": "avgraph",
}


@contextmanager
def house_style() -> Iterator[None]:
    """Decorate whatever draws. The caller's own settings come back afterwards."""
    with matplotlib.rc_context(_STYLE):
        yield


def colour(number: int) -> str:
    """Return the colour of a writer or a group, which are numbered from 1."""
    return COLOURS[(number - 1) % len(COLOURS)]


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def label(text: str, most: int = 24) -> str:
    """Fit a user's text on one short line. What the font lacks is spelt in Latin letters."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    glyphs = get_font(findfont("DejaVu Sans")).get_charmap()
    line = "".join(c if ord(c) in glyphs else unidecode(c) for c in line).strip()
    return line if len(line) <= most else line[: most - 1] + "…"


@house_style()
def rendered(figure: Figure, suffix: str = ".png", dpi: int = 130) -> bytes:
    """Return a figure's bytes, which are the same on every run."""
    undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(suffix)
    data = io.BytesIO()
    figure.savefig(data, format=suffix[1:], metadata=undated, dpi=dpi)
    return data.getvalue()


def save_figure(figure: Figure, path: Path) -> None:
    write_bytes(path, rendered(figure, path.suffix.lower(), dpi=300))


@dataclass(frozen=True)
class Plate:
    """A figure with its file name and its caption."""

    name: str
    caption: str
    figure: Figure
