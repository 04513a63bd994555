"""The tree and the map of some texts."""

import os
from itertools import takewhile

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from avgraph.reporting.drawing import GREY, PAGE, colour, label, new_figure
from avgraph.tasks.cluster import Clustering

MOST_NAMED = 150  # texts
LEAST_SUPPORT = 0.5  # that is printed


def _shared_folders(names: list[str]) -> list[str]:
    levels = zip(*(name.split(os.sep)[:-1] for name in names), strict=False)
    return [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]


def _short_names(found: Clustering) -> list[str]:
    shared = sum(len(part) + 1 for part in _shared_folders(found.names))
    return [label(name[shared:], 36) for name in found.names]


def dendrogram(found: Clustering) -> Figure:
    count, tree = len(found.names), found.tree
    orders = [[leaf] for leaf in range(count)]
    for left, right, _ in tree:
        orders.append(orders[left] + orders[right])
        orders[left] = orders[right] = []
    order, top = orders[-1], max(merge.likeness for merge in tree) + 0.5
    x, y = [top] * count + [merge.likeness for merge in tree], np.argsort(order).tolist()
    named = count <= MOST_NAMED
    figure = new_figure(PAGE, 1.2 + 0.17 * count if named else 9)
    axes, lines = figure.subplots(), []
    for (left, right, at), support in zip(tree, found.support, strict=True):
        lines.append([(x[left], y[left]), (at, y[left]), (at, y[right]), (x[right], y[right])])
        y.append((y[left] + y[right]) / 2)
        if named and support >= LEAST_SUPPORT and len(lines) < len(tree):
            axes.text(at, y[-1], f"{100 * support:.0f} ", ha="right", va="bottom", size=7)
    axes.add_collection(LineCollection(lines, colors=GREY, linewidths=1 if named else 0.3))
    groups, names = [found.clusters[found.names[leaf]] for leaf in order], _short_names(found)
    axes.scatter(
        [top] * count, range(count), 24 if named else 2, list(map(colour, groups)), zorder=3
    )
    ticks = [f"{group}: {names[leaf]}" for group, leaf in zip(groups, order, strict=True)] * named
    axes.set_yticks(range(len(ticks)), ticks, fontsize=8)
    axes.tick_params(left=False, labelleft=False, labelright=True)
    axes.spines.left.set_visible(False)
    axes.set(xlabel="Likeness, in standard deviations above the usual", ylim=(count, -1))
    return figure


def style_map(found: Clustering) -> Figure:
    """Place the texts by classical scaling. Each is drawn as the number of its group."""
    squares = found.distances.astype(np.float64) ** 2
    values, vectors = np.linalg.eigh(
        squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares
    )
    places = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0))
    groups = [found.clusters[name] for name in found.names]
    figure = new_figure(5.5, 5)
    axes, named = figure.subplots(), len(groups) <= MOST_NAMED
    axes.scatter(
        places[:, 0],
        places[:, 1],
        s=170 if named else 8,
        c=list(map(colour, groups)),
        alpha=0.4,
        lw=0,
    )
    for (x, y), group in zip(places, groups, strict=True) if named else ():
        axes.text(x, y, str(group), ha="center", va="center", size=8)
    axes.set(xticks=[], yticks=[], xlabel="First direction of style", ylabel="Second direction")
    return figure
