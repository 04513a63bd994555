import json

import networkx as nx
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import EXAMPLE, write, write_files, write_jsonl

from avgraph import AvgraphError, text_graph
from avgraph.corpus.ingest import ingest
from avgraph.corpus.tables import groups
from avgraph.corpus.token_table import write_tokens
from avgraph.corpus.usable import stream_texts
from avgraph.lang.labels import REDUCED_LABELS
from avgraph.lang.registry import open_language
from avgraph.papers.siamese.graph_table import write_graphs
from avgraph.papers.siamese.settings import GraphRecipe


@pytest.mark.parametrize(
    ("kind", "nodes", "twice"),
    [("full", 12, ("i/PRP", "am/VBP")), ("med", 9, ("i/PRP", "VBP")), ("short", 9, ("PRP", "VBP"))],
)
def test_the_papers_example(kind, nodes, twice):
    graph = text_graph(EXAMPLE, kind)
    assert (len(graph), graph.size()) == (nodes, 13)
    weights = nx.get_edge_attributes(graph, "weight")
    assert weights.pop(twice) == 2 / 14
    assert set(weights.values()) == {1 / 14}


def test_loops_count_in_the_weights_but_are_dropped():
    assert list(text_graph("the the the of", "full").edges(data="weight")) == [
        ("the/DT", "of/IN", 1 / 3)
    ]
    assert text_graph("the the the", "full").size() == 0
    with pytest.raises(AvgraphError, match="short, med or full"):
        text_graph("a", "long")


@given(st.integers(), st.sampled_from(list(REDUCED_LABELS)))
def test_a_graph_is_one_walk(author, kind):
    graph = text_graph(write(author, sentences=4), kind)
    assert nx.is_weakly_connected(graph)
    assert 0 < graph.size("weight") <= 1 + 1e-9
    assert all(abs(graph.in_degree(n, "count") - graph.out_degree(n, "count")) <= 1 for n in graph)


def test_the_tables_hold_the_same_graphs(tmp_path):
    texts = [EXAMPLE, "", "word", write(1), "😀"]
    ingest(
        write_jsonl(tmp_path / "a.jsonl", [{"author": "a", "text": t} for t in texts]),
        None,
        tmp_path,
    )
    write_tokens(
        stream_texts(tmp_path / "documents.parquet"),
        open_language(typesetting=True),
        tmp_path / "tokens",
        tmp_path / "lengths",
    )
    write_graphs(
        groups(tmp_path / "tokens"),
        GraphRecipe(reduced_labels="med"),
        tmp_path / "nodes",
        tmp_path / "edges",
    )
    for doc_id, text in pl.read_parquet(tmp_path / "documents.parquet")["doc_id", "text"].rows():
        nodes, edges = (
            pl.read_parquet(tmp_path / n).filter(doc_id=doc_id) for n in ("nodes", "edges")
        )
        names = [
            tag if word == tag else f"{word}/{tag}" for word, tag in nodes["word", "tag"].rows()
        ]
        found = {(names[a], names[b]): w for a, b, w in edges["source", "target", "weight"].rows()}
        assert names == list(text_graph(text))
        assert found == nx.get_edge_attributes(text_graph(text), "weight")


def test_the_command_exports_and_draws(tmp_path, cli):
    write_files(
        tmp_path, {"a.txt": "? $PUNCT PRP$ <script> 50%_& $\\frac$", "b.txt": "word", "c.txt": "😀"}
    )
    listed = json.loads(cli("graph", tmp_path / "a.txt", "--kind", "full", "--json").out)
    cli("graph", tmp_path / "a.txt", "--kind", "full", "-o", tmp_path / "new/a.graphml")
    graph = nx.read_graphml(tmp_path / "new/a.graphml")
    assert [node["id"] for node in listed["nodes"]] == list(graph)
    assert len(listed["edges"]) == graph.size() > 5
    for name in "ab":
        cli("graph", tmp_path / f"{name}.txt", "--kind", "full", "-o", tmp_path / f"{name}.svg")
    assert "<script>" not in (tmp_path / "a.svg").read_text()
    assert "no graph" in cli("graph", tmp_path / "c.txt", status=1).err
