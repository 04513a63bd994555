"""A grouping's figures, and its exports in the forms that stylo's users know."""

from pathlib import Path

import networkx as nx

from avgraph.base.files import replacing, write_text
from avgraph.base.progress import track
from avgraph.reporting.cluster_figures import consensus_tree, dendrogram, style_map
from avgraph.reporting.cluster_leaves import authors_of, leaf_names, neighbours
from avgraph.reporting.drawing import house_style, save_figure
from avgraph.reporting.newick import newick
from avgraph.reporting.spreadsheets import write_csv
from avgraph.tasks.cluster import Clustering

NEIGHBOURS = 3
FIGURES = {"dendrogram": dendrogram, "consensus": consensus_tree, "map": style_map}


@house_style()
def write_cluster_files(found: Clustering, folder: Path) -> None:
    with replacing(folder / "network.graphml") as scratch:  # first, as it vouches for the rest
        nx.write_graphml(_network(found), scratch)
    write_csv(folder / "clusters.csv", [("file", "cluster"), *found.clusters.items()])
    rows = zip(found.names, found.distances.astype(float).round(3), strict=True)
    write_csv(
        folder / "distances.csv", [["file", *found.names], *([n, *x.tolist()] for n, x in rows)]
    )
    names = leaf_names(found)
    write_text(folder / "tree.nwk", newick(found.tree, names, with_lengths=True))
    write_text(folder / "consensus.nwk", newick(found.consensus, names, with_lengths=False))
    for name, draw in track(FIGURES.items(), "Drawing"):
        figure = draw(found)
        for form in ("png", "pdf"):
            save_figure(figure, folder / f"{name}.{form}")


def _network(found: Clustering) -> nx.Graph:
    """Link each text to its three nearest, with the weights 3, 2 and 1, added over both ways."""
    network = nx.Graph()
    for node, (name, author) in enumerate(zip(found.names, authors_of(found), strict=True)):
        shown, signed = ("".join(filter(str.isprintable, words)) for words in (name, author or ""))
        network.add_node(node, label=shown, cluster=found.clusters[name], author=signed)
    for node, nearest in enumerate(neighbours(found)[:, :NEIGHBOURS].tolist()):
        for rank, other in enumerate(nearest):
            earlier = network.get_edge_data(node, other, {"weight": 0})["weight"]
            network.add_edge(node, other, weight=earlier + NEIGHBOURS - rank)
    return network
