import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from avgraph.corpus.token_table import token_table
from avgraph.lang.graphs import build_graph
from avgraph.lang.labels import REDUCED_LABELS
from avgraph.lang.tokens import Tokens
from avgraph.papers.siamese.graph_table import graph_tables
from avgraph.papers.siamese.settings import GraphRecipe

WORD = st.tuples(st.sampled_from("abc"), st.sampled_from(["NN", "DT", "$PUNCT", "E01", "F01"]))


def tokens(words):
    places = list(range(len(words)))
    return Tokens("", [word for word, _ in words], [tag for _, tag in words], places, places)


def rows(table):
    return [tuple(row.values()) for row in table.to_pylist()]


@given(st.lists(st.lists(WORD, max_size=12), max_size=4), st.sampled_from(list(REDUCED_LABELS)))
def test_many_texts_at_once_are_each_texts_own_graph(texts, kind):
    ids, annotated = list(map(str, range(len(texts)))), list(map(tokens, texts))
    nodes, edges = graph_tables(token_table(ids, annotated), GraphRecipe(reduced_labels=kind))
    graphs = [
        (i, build_graph(t, REDUCED_LABELS[kind])) for i, t in zip(ids, annotated, strict=True)
    ]
    assert rows(nodes) == [(i, n, *node) for i, g in graphs for n, node in enumerate(g.nodes)]
    assert rows(edges) == [
        (i, *edge, g.nodes[edge[0]][1], g.nodes[edge[1]][1]) for i, g in graphs for edge in g.edges
    ]


def test_a_window_of_two_worked_on_paper():
    # In "a b a c" the five links are ab, aa, ba, bc and ac. The loop counts, but is dropped.
    table = token_table(["t"], [tokens([(word, "DT") for word in "abac"])])
    _, edges = graph_tables(table, GraphRecipe(window=2))
    assert [row[1:5] for row in rows(edges)] == [
        (0, 1, 1, 0.2),
        (1, 0, 1, 0.2),
        (1, 2, 1, 0.2),
        (0, 2, 1, 0.2),
    ]


def test_dependency_edges_lead_from_each_head():
    words, tags = ["Dogs", "bark", ".", "Go", "!"], ["NNS", "VBP", ".", "VB", "."]
    parses = {"doc_id": ["t"] * 5, "word": words, "tag": tags}
    parses |= {"position": [0, 1, 2, 0, 1], "head": [1, 1, 1, 0, 0]}
    nodes, edges = graph_tables(
        pa.table(parses), GraphRecipe(reduced_labels="short", edges="dependency")
    )
    assert nodes["tag"].to_pylist() == ["NNS", "VBP", "$PUNCT", "VB"]
    assert [row[1:3] for row in rows(edges)] == [(1, 0), (1, 2), (3, 2)]
    assert edges["weight"].to_pylist() == pytest.approx([1 / 3] * 3)
