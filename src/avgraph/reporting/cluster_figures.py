"""The tree, the consensus tree and the map of some texts."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from avgraph.evidence.trees import MAJORITY, Tree
from avgraph.reporting.cluster_leaves import authors_of, titles
from avgraph.reporting.drawing import COLOURS, GREY, PAGE, colour, label, new_figure
from avgraph.tasks.cluster import Clustering, resamples_for

MOST_NAMED, LONGEST_TITLE = 300, 36  # texts, and characters
MARKERS = "os^Dv*P"  # they tell authors apart once the colours have run out
LEGEND_COLUMNS, LEGEND_ROW = 4, 0.2  # inches
POINTS = 72  # to an inch
MEASURES = {"style": "Distance in style", "delta": "Cosine Delta"}


class _Leaves:
    """Each text's title and look. Its colour is its author's if any is named, or its group's."""

    def __init__(self, found: Clustering, with_groups: bool = False) -> None:
        authors = authors_of(found)
        self.authors = sorted(set(filter(None, authors)))
        groups = [found.clusters[name] for name in found.names]
        by_author = [self.authors.index(author) + 1 if author else 0 for author in authors]
        self.numbers = np.array(by_author if self.authors else groups)
        self.count = len(authors)
        self.are_named = self.count <= MOST_NAMED
        self.titles = [
            f"{group}: " * (with_groups or not self.authors) + _shortened(title)
            for group, title in zip(groups, titles(found), strict=True)
            if self.are_named
        ]
        self.colours = list(map(_colour, self.numbers))
        self.size = 8 if self.count <= 60 else 6  # of type

    def figure(self, width: float, height: float, title: str) -> tuple[Figure, Axes]:
        """Its legend adds to the height."""
        shown = self.authors if len(self.authors) <= len(COLOURS) * len(MARKERS) else []
        figure = new_figure(width, height + LEGEND_ROW * -(-len(shown) // LEGEND_COLUMNS))
        figure.suptitle(title)
        if shown:
            handles = [
                Line2D([], [], color=_colour(number), marker=_marker(number), linestyle="")
                for number in range(1, len(shown) + 1)
            ]
            # A label that begins with an underscore would be left out.
            names = [f" {label(author, most=20)}" for author in shown]
            figure.legend(handles, names, loc="outside lower center", ncols=LEGEND_COLUMNS)
        return figure, figure.subplots()

    def mark(self, axes: Axes, places: np.ndarray) -> None:
        area = self.size**2 / 3 if self.are_named else 2
        markers = np.array(list(map(_marker, self.numbers)))
        for marker in np.unique(markers):
            own = np.flatnonzero(markers == marker)
            colours = [self.colours[leaf] for leaf in own]
            x, y = places[own].T
            axes.scatter(x, y, s=area, c=colours, marker=str(marker), lw=0, zorder=3)

    def widths(self) -> list[float]:
        """Return those of the titles, in points."""
        font = FontProperties(size=self.size)
        measure = text_to_path.get_text_width_height_descent
        return [measure(title, font, ismath=False)[0] for title in self.titles]


def _shortened(title: str) -> str:
    """Cut the middle, since titles often differ only at their ends."""
    line = label(title, most=10**6)
    half = LONGEST_TITLE // 2
    return line if len(line) <= LONGEST_TITLE else f"{line[:half]}…{line[1 - half :]}"


def _colour(number: int) -> str:
    return colour(number) if number else GREY


def _marker(number: int) -> str:
    return MARKERS[max(number - 1, 0) // len(COLOURS) % len(MARKERS)]


class _Layout(NamedTuple):
    """All in (height, place among the leaves)."""

    nodes: np.ndarray
    lines: list[np.ndarray]  # from each part up to its branch
    colours: list[str]  # a line has the colour of its leaves, if they have but one

    @classmethod
    def of(cls, tree: Tree, leaves: _Leaves) -> "_Layout":
        nodes = np.column_stack([tree.heights(), np.zeros(len(tree.heights()))])
        nodes[tree.order(), 1] = np.arange(tree.leaves)
        numbers = leaves.numbers.tolist()
        lines = []
        colours = []
        for number, branch in tree.numbered():
            places = nodes[branch.parts, 1]
            nodes[number, 1] = (places.min() + places.max()) / 2
            own = {numbers[part] for part in branch.parts}
            numbers.append(own.pop() if len(own) == 1 else 0)
            for part in branch.parts:
                bend = np.linspace((branch.height, nodes[part, 1]), nodes[number], 40)
                lines.append(np.vstack([nodes[part], bend]))
                colours.append(_colour(numbers[part]))
        return cls(nodes, lines, colours)


def _supports(tree: Tree) -> Iterator[tuple[int, str]]:
    for number, branch in tree.numbered():
        if branch.support and branch.support > MAJORITY:
            yield number, f"{100 * branch.support:.0f}"


def dendrogram(found: Clustering) -> Figure:
    leaves = _Leaves(found, with_groups=True)
    nodes, lines, colours = _Layout.of(found.tree, leaves)
    height = 1.3 + 1.5 * leaves.size * leaves.count / POINTS if leaves.are_named else 9
    linkage = "Ward's" if found.request.distance == "delta" else "average"
    figure, axes = leaves.figure(
        PAGE, height, f"Tree of {leaves.count:,} texts, by {linkage} linkage"
    )
    axes.add_collection(LineCollection(lines, colors=colours, lw=1 if leaves.are_named else 0.3))
    leaves.mark(axes, nodes[: leaves.count])
    for leaf, title in enumerate(leaves.titles):
        x, y = nodes[leaf]
        axes.text(x, y, f"  {title}", color=leaves.colours[leaf], size=leaves.size, va="center")
    for number, support in _supports(found.tree) if leaves.are_named else ():
        x, y = nodes[number]
        axes.text(x, y, f"{support} ", ha="right", va="bottom", size=leaves.size - 1.5)
    top = nodes[:, 0].max() or 1
    axes.set(xlim=(1.03 * top, -0.02 * top), ylim=(leaves.count, -1), yticks=[])
    axes.set_xlabel(MEASURES[found.request.distance])
    axes.spines.left.set_visible(False)
    return figure


def consensus_tree(found: Clustering) -> Figure:
    """Draw it round, so that a few hundred texts fit one page."""
    leaves = _Leaves(found)
    nodes, lines, colours = _Layout.of(found.consensus, leaves)
    radius = max(1.05 * leaves.size * len(leaves.titles) / (2 * np.pi), 130)  # points
    reach = radius + max(leaves.widths(), default=0) + 12

    def bent(places: np.ndarray) -> np.ndarray:
        angles = 2 * np.pi * (0.25 - (places[:, 1] + 0.5) / leaves.count)
        radii = radius * np.sqrt(1 - places[:, 0] / (nodes[-1, 0] or 1))
        return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])

    side = max(2 * reach / POINTS + 0.2, PAGE)
    measure = MEASURES[found.request.distance]
    title = f"Consensus of {resamples_for(leaves.count)} bootstrap trees. {measure}"
    figure, axes = leaves.figure(side, side + 0.3, title)
    width = 0.8 if leaves.are_named else 0.3
    axes.add_collection(LineCollection(list(map(bent, lines)), colors=colours, lw=width))
    places = bent(nodes)
    leaves.mark(axes, places[: leaves.count])
    for (x, y), words, own in zip(places, leaves.titles, leaves.colours, strict=False):
        turn = np.degrees(np.arctan2(y, x)) + 180 * (x < 0)
        axes.text(
            x * (1 + 6 / radius),
            y * (1 + 6 / radius),
            words,
            color=own,
            size=leaves.size,
            rotation=turn,
            rotation_mode="anchor",
            ha="right" if x < 0 else "left",
            va="center",
            in_layout=False,
        )
    box = {"facecolor": "white", "linewidth": 0, "pad": 0.4}
    for number, support in _supports(found.consensus) if leaves.are_named else ():
        x, y = places[number]
        axes.text(x, y, support, size=leaves.size - 1.5, ha="center", va="center", bbox=box)
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.set_axis_off()
    return figure


def style_map(found: Clustering) -> Figure:
    """Place the texts by classical scaling."""
    squares = found.distances.astype(np.float64) ** 2
    values, vectors = np.linalg.eigh(
        squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares
    )
    values = values.clip(0)
    places = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1] / 2)
    shares = values[:-3:-1] / (values.sum() or 1)
    leaves = _Leaves(found)
    side = max(0.75 * len(leaves.titles) ** 0.5, PAGE)
    title = f"Map of {leaves.count:,} texts. {MEASURES[found.request.distance]}"
    figure, axes = leaves.figure(side, 0.85 * side, title)
    leaves.mark(axes, places)
    axes.margins(0.15)
    axes.set(xticks=[], yticks=[])
    axes.set_xlabel(f"First direction: {shares[0]:.0%} of the variance")
    axes.set_ylabel(f"Second direction: {shares[1]:.0%}")
    if leaves.are_named:
        _add_titles(figure, axes, leaves, places)
    return figure


def _add_titles(figure: Figure, axes: Axes, leaves: _Leaves, places: np.ndarray) -> None:
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    scale = POINTS / figure.dpi
    dots = axes.transData.transform(places) * scale
    frame = axes.bbox.get_points() * scale
    centres = _free_places(dots, leaves.widths(), leaves.size, frame)
    spots = axes.transData.inverted().transform(centres / scale)
    leaders = np.stack([places, spots], axis=1)
    axes.add_collection(LineCollection(list(leaders), colors="#cccccc", lw=0.4), autolim=False)
    box = {"facecolor": "white", "linewidth": 0, "pad": 0}
    for (x, y), title, own in zip(spots, leaves.titles, leaves.colours, strict=True):
        axes.text(x, y, title, color=own, size=leaves.size, ha="center", va="center", bbox=box)


def _free_places(
    dots: np.ndarray, widths: Sequence[float], height: float, frame: np.ndarray
) -> np.ndarray:
    """Return each title's centre: the nearest to its dot where it covers the least. In points."""
    steps = np.array(list(product(range(-3, 4), range(-24, 25))), float)
    centres = dots
    halves = np.full_like(dots, height / 3)
    for dot, width in zip(dots, widths, strict=True):
        half = np.array([width / 2 + 1, 0.55 * height])
        tried = dot + steps * (half[0] + height / 2, height * 0.6)
        tried = tried.clip(frame[0] + half, frame[1] - half)
        overlaps = (halves + half - np.abs(tried[:, None] - centres)).clip(0).prod(2).sum(1)
        gaps = np.hypot(*(np.abs(tried - dot) - half).clip(0).T)
        centres = np.vstack([centres, tried[np.lexsort([gaps, overlaps])[0]]])
        halves = np.vstack([halves, half])
    return centres[len(dots) :]
