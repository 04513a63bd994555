"""What all figures share."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from avgraph.base.files import replacing

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#777777"

matplotlib.rcParams.update(
    {
        "text.parse_math": False,  # $PUNCT and PRP$ are not formulas
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "savefig.dpi": 130,
        "svg.hashsalt": "avgraph",
    }
)


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def label(text: str, most: int = 24) -> str:
    """Fit a user's text on one short line."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= most else line[: most - 1] + "…"


def rendered(figure: Figure, suffix: str = ".png") -> bytes:
    """Return a figure's bytes, which are the same on every run."""
    undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(suffix)
    data = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name in a script that the font lacks
        figure.savefig(data, format=suffix[1:], metadata=undated)
    return data.getvalue()


def save_figure(figure: Figure, path: Path) -> bytes:
    data = rendered(figure, path.suffix.lower())
    with replacing(path) as scratch:
        scratch.write_bytes(data)
    return data


@dataclass(frozen=True)
class Plate:
    """A figure with its file name and its caption."""

    name: str
    caption: str
    figure: Figure
