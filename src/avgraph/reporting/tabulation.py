"""A table, and its forms as CSV, Markdown and LaTeX. Users' text stays text in each."""

import csv
import html
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import polars as pl
from unidecode import unidecode

from avgraph.base.files import write_text
from avgraph.reporting.spreadsheets import inert

COLLAPSED, DIVERGED = "†", "‡"
_CSV_ENDINGS = ("", " sd", " low", " high", " collapsed", " diverged", " best", " published")


class Number(NamedTuple):
    """A measurement, with its spread over seeds or its interval if it has one."""

    value: float | None
    digits: int = 2
    deviation: float | None = None
    interval: tuple[float | None, float | None] = (None, None)
    collapsed: int = 0  # of the runs behind it
    diverged: int = 0
    best: bool = False  # of its table, and so in bold
    published: float | None = None  # what a paper prints in its place

    @classmethod
    def over_seeds(cls, shares: pl.Series) -> Self | None:
        """Return the mean and the standard deviation, in percent."""
        values = 100 * shares.to_numpy()
        if len(values) == 0:
            return None
        return cls(values.mean(), deviation=values.std(ddof=1) if len(values) > 1 else None)

    def parts(self) -> dict[str, str]:
        """Return the figures, each under the ending of its CSV column's name."""
        low, high = self.interval
        parts = {"": self.value, " sd": self.deviation, " low": low, " high": high}
        return {key: f"{x:z.{self.digits}f}" for key, x in parts.items() if x is not None}

    def __str__(self) -> str:
        value, *rest = self.parts().values() or ["–"]
        spread = ["", " ± {}", " [{}, {}]"][len(rest)].format(*rest)
        marks = COLLAPSED * self.collapsed + DIVERGED * self.diverged
        return value + spread + marks + (f" ({self.published:.2f})" if self.published else "")


Entry = Number | int | str | None

# The same file compiles alone, and also works with \input in a document, with or without booktabs.
_LATEX = r"""\makeatletter
\ifx\@nodocument\relax\def\avgraphend{}\else
\documentclass{article}\pagestyle{empty}\paperwidth=36cm\textwidth=30cm\oddsidemargin=0cm
\ifdefined\pdfpagewidth\pdfpagewidth=\paperwidth\fi
\IfFileExists{booktabs.sty}{\usepackage{booktabs}}{}
\begin{document}\def\avgraphend{\end{document}}\fi
\makeatother
\ifdefined\toprule\else\let\toprule\hline\let\midrule\hline\let\bottomrule\hline\fi
\begin{table}[htbp]
\centering\small
\begin{tabular}{%s}
\toprule
%s
\midrule
%s
\bottomrule
\end{tabular}
\caption{%s}
\label{tab:%s}
\end{table}
\avgraphend
"""
_LATEX_SPECIALS = {c: f"\\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "±": r"$\pm$",
    COLLAPSED: r"$^\dagger$",
    DIVERGED: r"$^\ddagger$",
}


def shown(entry: Entry) -> str:
    if isinstance(entry, int):
        return f"{entry:,}"
    return "–" if entry is None else " ".join(str(entry).split())


def is_best(entry: Entry) -> bool:
    return isinstance(entry, Number) and entry.best


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    header: list[str]
    rows: list[list[Entry]]
    caveat: str = ""  # what no reader of the table may miss, in any of its forms
    with_intervals: Sequence[str] = ()  # columns whose CSV has `low` and `high` even if empty

    @property
    def whole_caption(self) -> str:
        return f"{self.caption} {self.caveat}".strip()

    def write(self, folder: Path) -> None:
        for suffix, text in (("csv", self.csv()), ("md", self.markdown()), ("tex", self.latex())):
            write_text(folder / f"{self.name}.{suffix}", text)

    def numeric(self) -> list[bool]:
        return [not any(isinstance(e, str) for e in column) for column in self._columns()]

    def _columns(self) -> list[list[Entry]]:
        return [[row[place] for row in self.rows] for place in range(len(self.header))]

    def csv(self) -> str:
        """Spreads and intervals get columns of their own, so that every figure is a number."""
        columns = []
        for name, entries in zip(self.header, self._columns(), strict=True):
            cells = list(map(_csv_parts, entries))
            for ending in _CSV_ENDINGS:
                is_promised = name in self.with_intervals and ending in (" low", " high")
                if not ending or is_promised or any(ending in cell for cell in cells):
                    columns.append([_inert(name + ending), *(c.get(ending, "") for c in cells)])
        if self.caveat:
            columns.append(["Caveat", *[self.caveat] * len(self.rows)])
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(zip(*columns, strict=True))
        return text.getvalue()

    def markdown(self) -> str:
        def escaped(entry: Entry) -> str:
            if isinstance(entry, str):
                return re.sub(r"[\\`*_\[\]|$~]", r"\\\g<0>", html.escape(shown(entry), quote=False))
            return f"**{shown(entry)}**" if is_best(entry) else shown(entry)

        rule = ["---:" if numeric else "---" for numeric in self.numeric()]
        lines = [map(escaped, self.header), rule, *(map(escaped, row) for row in self.rows)]
        return f"{escaped(self.whole_caption)}\n\n" + "".join(
            f"| {' | '.join(x)} |\n" for x in lines
        )

    def latex(self) -> str:
        def escaped(entry: Entry) -> str:
            folded = "".join(c if c in _LATEX_SPECIALS else unidecode(c) for c in shown(entry))
            text = "".join(_LATEX_SPECIALS.get(c, c) for c in folded if c.isprintable())
            return rf"\textbf{{{text}}}" if is_best(entry) else text

        lines: list[Sequence[Entry]] = [self.header, *self.rows]
        header, *body = (" & ".join(map(escaped, row)) + r" \\" for row in lines)
        alignment = "".join("r" if numeric else "l" for numeric in self.numeric())
        return _LATEX % (alignment, header, "\n".join(body), escaped(self.whole_caption), self.name)


def _csv_parts(entry: Entry) -> dict[str, str]:
    if not isinstance(entry, Number):
        return {"": _inert(entry)}
    marks = {" collapsed": entry.collapsed, " diverged": entry.diverged}
    more = marks | {" best": int(entry.best), " published": entry.published}
    return entry.parts() | {ending: str(value) for ending, value in more.items() if value}


def _inert(entry: int | str | None) -> str:
    return inert(entry) if isinstance(entry, str) else "" if entry is None else str(entry)
