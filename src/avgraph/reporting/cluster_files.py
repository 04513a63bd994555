"""A grouping's figures, and its exports in the forms that stylo's users know."""

from pathlib import Path

import networkx as nx
import numpy as np

from avgraph.base.files import replacing
from avgraph.base.progress import track
from avgraph.reporting.cluster_figures import dendrogram, style_map
from avgraph.reporting.drawing import house_style, save_figure
from avgraph.reporting.spreadsheets import write_csv
from avgraph.tasks.cluster import Clustering

NEIGHBOURS = 3


@house_style()
def write_cluster_files(found: Clustering, folder: Path) -> None:
    with replacing(folder / "network.graphml") as scratch:  # first, as it vouches for the rest
        nx.write_graphml(_network(found), scratch)
    write_csv(folder / "clusters.csv", [("file", "cluster"), *found.clusters.items()])
    rows = zip(found.names, found.distances.astype(float).round(3), strict=True)
    write_csv(
        folder / "distances.csv", [["file", *found.names], *([n, *x.tolist()] for n, x in rows)]
    )
    for name, draw in track({"dendrogram": dendrogram, "map": style_map}.items(), "Drawing"):
        figure = draw(found)
        for form in ("png", "pdf"):
            save_figure(figure, folder / f"{name}.{form}")


def _network(found: Clustering) -> nx.Graph:
    """Link each text to its three nearest, with the weights 3, 2 and 1, added over both ways."""
    network = nx.Graph()
    for node, name in enumerate(found.names):
        shown = "".join(filter(str.isprintable, name))
        network.add_node(node, label=shown, cluster=found.clusters[name])
    for node, distances in enumerate(found.distances):
        for rank, other in enumerate(np.argsort(distances)[1 : NEIGHBOURS + 1].tolist()):
            earlier = network.get_edge_data(node, other, {"weight": 0})["weight"]
            network.add_edge(node, other, weight=earlier + NEIGHBOURS - rank)
    return network
