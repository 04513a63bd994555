"""One text's graph, for networkx and for JSON."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import networkx as nx

from avgraph.base.errors import AvgraphError
from avgraph.lang.detection import ENGLISH, checked_code, languages_in
from avgraph.lang.graphs import build_graph
from avgraph.lang.labels import REDUCED_LABELS, GraphKind
from avgraph.lang.language import LanguageRecord
from avgraph.lang.registry import DEFAULT, learn_language, open_language
from avgraph.models.builtin import FOLDERS, builtin_model
from avgraph.text.cleaning import clean_text


def text_graph(text: str, kind: GraphKind = "med", *, language: str | None = None) -> nx.DiGraph:
    """Return the paper's co-occurrence graph of a text: `short`, `med` or `full`.

    A node is named `word/TAG`, or `TAG` where it stands for all the words of a reduced tag, and
    has the attributes `word`, `tag` and `count`. An edge has `count` and `weight`. `language`
    is an ISO 639-1 code, and is detected if it is None.
    """
    if kind not in REDUCED_LABELS:
        raise AvgraphError(f"There is no graph of kind {kind!r}. Choose short, med or full.")
    text = clean_text(text, "text")
    code = checked_code(language) if language else next(iter(languages_in(text)), ENGLISH)
    if code == ENGLISH:
        record = DEFAULT
    elif code in FOLDERS:
        record = builtin_model(code).language.record()
    else:  # the text's own sentences must teach it
        sentences = re.split(r"(?<=[.?!;])\s", text)
        record = learn_language(code, sentences, list(map(str, range(len(sentences)))))
    return reduced_graph(text, kind, REDUCED_LABELS[kind], record)


def reduced_graph(
    text: str, kind: str, reduced_labels: Collection[str], language: LanguageRecord = DEFAULT
) -> nx.DiGraph:
    (tokens,) = open_language(language, typesetting=True).annotate([text])
    graph = build_graph(tokens, reduced_labels)
    return as_network(kind, graph.nodes, graph.edges)


def as_network(
    kind: str, nodes: Sequence[tuple[str, str, int]], edges: Sequence[tuple[int, int, int, float]]
) -> nx.DiGraph:
    names = [tag if word == tag else f"{word}/{tag}" for word, tag, _ in nodes]
    network = nx.DiGraph(kind=kind)
    for name, (word, tag, count) in zip(names, nodes, strict=True):
        network.add_node(name, word=word, tag=tag, count=count)
    for source, target, count, weight in edges:
        network.add_edge(names[source], names[target], count=count, weight=weight)
    return network


def as_json(graph: nx.DiGraph) -> dict[str, list[dict[str, Any]]]:
    return {
        "nodes": [{"id": name, **data} for name, data in graph.nodes(data=True)],
        "edges": [{"source": a, "target": b, **data} for a, b, data in graph.edges(data=True)],
    }
