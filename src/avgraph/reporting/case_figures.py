"""The figures of one case."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import networkx as nx
import numpy as np
from matplotlib.figure import Figure

from avgraph.evidence.record import BIN_EDGES, Outcomes
from avgraph.lang.graphs import node_names
from avgraph.lang.language import Language
from avgraph.lang.tokens import Tokens
from avgraph.reporting.drawing import BLUE, ORANGE, label, new_figure
from avgraph.reporting.graph_figure import arrange, draw_on
from avgraph.tasks.habit_names import MARKS

NODES, EDGES, MARKED = 16, 32, 6


def two_graphs(language: Language, known: Sequence[Tokens], questioned: Tokens) -> Figure:
    """Draw the same part of both sides' med graphs, and mark the edges that differ most."""
    nodes: Counter[str] = Counter()
    tags: dict[str, str] = {}
    shares = []
    for side in (known, [questioned]):
        names = [node_names(tokens) for tokens in side]
        steps = Counter(step for path in names for step in pairwise(path) if step[0] != step[1])
        size = sum(map(len, side))
        shares.append(Counter({step: count / size for step, count in steps.items()}))
        for path, tokens in zip(names, side, strict=True):
            tags.update(zip(path, tokens.tags, strict=True))
            nodes.update({node: count / size for node, count in Counter(path).items()})
    frame = nx.DiGraph()
    frame.add_nodes_from(
        (node, {"tag": tags[node], "name": _plain(language, node)})
        for node, _ in nodes.most_common(NODES)
    )
    both = (shares[0] + shares[1]).most_common()
    edges = [edge for edge, _ in both if set(edge) <= set(frame)][:EDGES]
    heaviest = max((side[edge] for side in shares for edge in edges), default=1)
    figure = new_figure(11, 6)
    sides = zip(figure.subplots(1, 2), ("Known", "Questioned"), shares, shares[::-1], strict=True)
    for axes, title, own, other in sides:
        graph = frame.copy()
        graph.add_weighted_edges_from((*edge, own[edge]) for edge in edges if own[edge])
        lead = {edge: own[edge] ** 0.5 - other[edge] ** 0.5 for edge in graph.edges}
        marked = sorted(lead, key=lead.__getitem__, reverse=True)[:MARKED]
        colours = {edge: ORANGE if edge in marked and lead[edge] > 0 else "#bbb" for edge in lead}
        nx.set_edge_attributes(graph, colours, "colour")
        draw_on(axes, graph, arrange(frame), heaviest)
        axes.set_title(title)
    return figure


def _plain(language: Language, node: str) -> str:
    word = node.rpartition("/")[0]
    if not word:
        return language.describe(node) or f"words of\nkind {node.lstrip('E0')}"
    return MARKS.get(word, "end quote" if word == "''" else f"“{label(word, 14)}”")


def standing(outcomes: Outcomes, log10_lr: float) -> Figure:
    """Mark the case among the model's trials."""
    figure = new_figure(8, 2.7)
    axes = figure.subplots()
    for counts, colour, hatch, name in (
        (outcomes.different_histogram, ORANGE, "////", "Different authors"),
        (outcomes.same_histogram, BLUE, None, "Same author"),
    ):
        shares = 100 * np.array(counts) / max(sum(counts), 1)
        stairs = axes.stairs(shares, BIN_EDGES, fill=True, label=name)
        stairs.set(facecolor=(colour, 0.35), edgecolor=colour, hatch=hatch)
    axes.axvline(float(np.clip(log10_lr, -2, 2)), color="black", lw=2, label="This case")
    axes.set_xticks([-2, -1, 0, 1, 2], ["1/100", "1/10", "1", "10", "100"])
    axes.set(xlabel="How many times as likely with one author", ylabel="% of cases")
    axes.legend()
    return figure
