"""Draw a text's graph, with colours by tag and the weights on its edges."""

from collections.abc import Mapping

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from avgraph.reporting.drawing import GREY, house_style, label, new_figure

MOST_NODES, MOST_EDGES, MOST_WEIGHTS = 24, 60, 24
FEW_NODES = 14
FAMILIES = {
    "noun": (("NN",), "#a6cee3"),
    "verb": (("VB", "MD"), "#fdbf6f"),
    "adjective": (("JJ",), "#b2df8a"),
    "adverb": (("RB", "WRB"), "#ffffb3"),
    "pronoun": (("PRP", "WP", "EX"), "#cab2d6"),
    "determiner": (("DT", "PDT", "WDT", "POS"), "#fb9a99"),
    "preposition, conjunction": (("IN", "TO", "RP", "CC"), "#8dd3c7"),
    "punctuation": (("$PUNCT",), "#d9d9d9"),
    "frequent words": (("F0", "F1"), "#8dd3c7"),
    "words by ending": (("E0", "E1"), "#fdbf6f"),
    "other": (("",), "#e5c8a8"),
}

Places = Mapping[str, np.ndarray]


def family(tag: str) -> str:
    return next(name for name, (prefixes, _) in FAMILIES.items() if tag.startswith(prefixes))


@house_style()
def draw_graph(graph: nx.DiGraph) -> Figure:
    """Draw a graph from `text_graph`. Of a large one, draw the commonest part, and say so."""
    nodes = sorted(graph, key=lambda node: -graph.nodes[node]["count"])[:MOST_NODES]
    edges = [edge for edge in graph.edges(data=True) if edge[0] in nodes and edge[1] in nodes]
    part = nx.DiGraph()
    part.add_nodes_from((node, graph.nodes[node]) for node in graph if node in nodes)
    part.add_edges_from(sorted(edges, key=lambda edge: -edge[2]["weight"])[:MOST_EDGES])
    figure = new_figure(*((6.4, 6) if len(part) <= FEW_NODES else (11, 9)))
    axes = figure.subplots()
    draw_on(axes, part, arrange(part))
    title = (
        f"{graph.graph['kind'].capitalize()} graph: {len(graph):,} nodes, {graph.size():,} edges"
    )
    if (len(part), part.size()) != (len(graph), graph.size()):
        title += f" (the commonest {len(part)} and {part.size()} are drawn)"
    axes.set_title(title)
    present = {family(tag) for _, tag in part.nodes(data="tag")}
    keys = [
        Patch(color=colour, label=name) for name, (_, colour) in FAMILIES.items() if name in present
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=5)
    return figure


def arrange(graph: nx.DiGraph) -> Places:
    """Put nodes on a circle, where no edge can hide one: a few by their links, many by family."""
    if len(graph) > FEW_NODES:
        order = list(FAMILIES)
        keys = {node: order.index(family(tag)) for node, tag in graph.nodes(data="tag")}
    else:
        spread = nx.kamada_kawai_layout(graph.to_undirected(), weight=None)
        keys = {node: np.arctan2(*place) for node, place in spread.items()}
    places = nx.circular_layout(sorted(graph, key=lambda node: (keys[node], node)))
    return {node: place[::-1] for node, place in places.items()}  # clockwise from the top


def draw_on(axes: Axes, graph: nx.DiGraph, places: Places, heaviest: float | None = None) -> None:
    """Nodes need a `tag`, and may have a `name`. Edges need a `weight`, and may have a `colour`."""
    boxes = {}  # drawn before the arrows, which stop at their borders
    for node, tag in graph.nodes(data="tag"):
        name = tag if node == tag else f"{label(node.removesuffix(f'/{tag}'), 16)}\n{tag}"
        name = graph.nodes[node].get("name", name)
        box = {
            "boxstyle": "round,pad=0.35",
            "fc": FAMILIES[family(tag)][1],
            "ec": "#444",
            "lw": 0.6,
        }
        x, y = places[node]
        boxes[node] = axes.text(x, y, name, ha="center", va="center", bbox=box, zorder=3)
    edges = sorted(graph.edges(data=True), key=lambda edge: -edge[2]["weight"])
    taken = list(places.values())
    for rank, (source, target, edge) in enumerate(edges):
        bend, curve = _arc(places[source], places[target])
        arrow = {
            "arrowstyle": "-|>",
            "connectionstyle": f"arc3,rad={bend:f}",
            "color": edge.get("colour", GREY),
            "lw": 0.4 + 2.2 * edge["weight"] / (heaviest or edges[0][2]["weight"]),
            "patchA": boxes[source].get_bbox_patch(),
            "patchB": boxes[target].get_bbox_patch(),
        }
        axes.annotate("", tuple(places[target]), tuple(places[source]), arrowprops=arrow, zorder=4)
        if rank < MOST_WEIGHTS and heaviest is None:
            room = np.linalg.norm(curve[:, None] - np.array(taken), axis=2).min(1).clip(max=0.2)
            x, y = curve[room.argmax()]
            taken.append(np.array([x, y]))
            backing = {"boxstyle": "round,pad=0.1", "fc": "white", "ec": "none", "alpha": 0.9}
            text = f"{edge['weight']:.3f}"
            axes.text(x, y, text, ha="center", va="center", size=7.5, bbox=backing, zorder=5)
    axes.set(xlim=(-1.15, 1.15), ylim=(-1.15, 1.15), aspect="equal")
    axes.set_axis_off()


def _arc(start: np.ndarray, end: np.ndarray) -> tuple[float, np.ndarray]:
    """Return a bend into the circle, other for the way back, and points on it, the middle first."""
    middle, normal = (start + end) / 2, np.array([end[1] - start[1], start[0] - end[0]])
    bend = (0.18 if normal @ middle < 0 else -0.4) / max(float(np.linalg.norm(normal)), 0.6)
    t = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74])[:, None]
    return bend, (1 - t) ** 2 * start + 2 * t * (1 - t) * (middle + bend * normal) + t**2 * end
