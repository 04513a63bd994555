"""`cluster`, on made-up writers and with a model of their kind."""

import json
from itertools import combinations

import networkx as nx
import numpy as np
import polars as pl
import pytest
from Bio import Phylo
from samples import documents, in_greek, write, write_files, write_jsonl
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore
from sklearn.feature_extraction.text import CountVectorizer

import avgraph
from avgraph.corpus.records import Document
from avgraph.evidence.grouping import Grouping
from avgraph.models.verifier_files import load_verifier
from avgraph.reporting.cluster_figures import consensus_tree, dendrogram, style_map
from avgraph.reporting.cluster_leaves import titles
from avgraph.reporting.cluster_wording import agreement_in_words, clustering_in_words
from avgraph.reporting.drawing import GREY, house_style
from avgraph.tasks import pile
from avgraph.training import grouping
from avgraph.training.piles import Shape

HOSTILE = "=1+1 <script>$x$ 北"


def texts_by(authors, each, sentences=80):
    return {
        f"{a}-{n}": write(100 + 3 * a, n, sentences) for a in range(authors) for n in range(each)
    }


def groups_of(found):
    return {frozenset(n for n in found.names if found.clusters[n] == g) for g in range(1, 20)}


@pytest.mark.parametrize(("authors", "each"), [(4, 5), (1, 12), (2, 2), (1, 2), (2, 1)])
def test_the_number_of_writers_is_found(model, authors, each):
    found = avgraph.cluster(texts_by(authors, each), model=model)
    assert list(found.clusters.values()) == np.repeat(range(1, authors + 1), each).tolist()


def test_a_number_of_groups_that_the_texts_leave_open_is_not_stated(model):
    found = avgraph.cluster(texts_by(5, 3, sentences=4), model=model)
    fewest, most = found.group_range
    assert fewest <= max(found.clusters.values()) <= most > fewest
    assert found.codes == ["uncertain_groups"]
    assert f"{fewest} to {most}" in found.warnings[0]
    assert clustering_in_words(found).startswith("The number of groups is uncertain.")


def test_neither_order_nor_named_authors_change_anything(model):
    texts = texts_by(4, 3, sentences=10)
    first = avgraph.cluster(texts, model=model)
    authors = {name: name[-1] for name in texts}
    second = avgraph.cluster(dict(reversed(texts.items())), model=model, authors=authors)
    assert groups_of(first) == groups_of(second)
    assert first.distances == pytest.approx(second.distances[::-1, ::-1], abs=1e-3)


def test_copies_of_a_text_change_no_group(model):
    texts = texts_by(3, 3)
    copies = {f"copy {n}": texts["0-0"] for n in range(12)}
    found = avgraph.cluster(texts | copies, model=model)
    assert list(found.clusters.values()) == [1, 1, 1, 2, 2, 2, 3, 3, 3] + [1] * 12
    assert sorted(found.consensus.order()) == list(range(21))
    assert set(avgraph.cluster(copies, model=model).clusters.values()) == {1}
    with pytest.raises(avgraph.AvgraphError, match="1 to 9 groups, and not 10"):
        avgraph.cluster(texts | copies, model=model, groups=10)


@pytest.mark.parametrize("wrong", [{"groups": 0}, {"groups": 2.5}, {"distance": "euclid"}])
def test_a_wrong_request_is_refused(wrong):
    with pytest.raises(avgraph.AvgraphError, match="and not"):
        avgraph.cluster(texts_by(2, 2), **wrong)


def test_delta_is_the_textbooks_and_is_cut_as_asked(model):
    texts = texts_by(4, 3, sentences=15)
    counts = CountVectorizer(token_pattern=r"\w+").fit_transform(texts.values()).toarray()
    expected = pdist(zscore(counts / counts.sum(1)[:, None]), "cosine")
    found = avgraph.cluster(texts, model=model, distance="delta", groups=5)
    assert found.distances == pytest.approx(squareform(expected), abs=1e-5)
    theirs = hierarchy.fcluster(hierarchy.linkage(expected**0.5, "ward"), 5, "maxclust")
    ours = list(found.clusters.values())
    assert (np.equal.outer(ours, ours) == np.equal.outer(theirs, theirs)).all()


def test_too_few_words_for_any_model_are_still_grouped(tmp_path):
    texts = {name: in_greek(text) for name, text in texts_by(3, 4, sentences=25).items()}
    found = avgraph.cluster(texts, language="el", groups=3, html=tmp_path / "a.html")
    assert list(found.clusters.values()) == np.repeat([1, 2, 3], 4).tolist()
    assert "too little text to learn one" in (tmp_path / "a.html").read_text("utf-8")


def test_a_long_text_is_sampled_from_all_over():
    sample = pile._sample(" ".join(f"{n:04}" for n in range(10_000)), 0.1).split()
    assert {len(word) for word in sample} == {4}
    assert np.bincount([int(word[0]) for word in sample]) == pytest.approx([100] * 10, abs=1)


def test_cluster_writes_its_exports_and_page(tmp_path, cli, model, look):
    texts = {f"{name}.txt": text for name, text in texts_by(3, 3).items()}
    files = write_files(tmp_path / "in", texts | {f"{HOSTILE}.txt": write(100, 9), "z.txt": "Hi"})
    out = tmp_path / "out"
    rows = json.loads(cli("cluster", files, "-o", out, "--model", model, "--json").out)
    assert [row["cluster"] for row in rows] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 1, 4]
    distances = pl.read_csv(out / "distances.csv").drop("file").to_numpy()
    assert (distances == distances.T).all()
    assert distances[0, 0] == 0 < distances[0, 1] < distances[0, 4]
    assert nx.read_graphml(out / "network.graphml").size("weight") == 10 * (3 + 2 + 1)
    for name in ("tree.nwk", "consensus.nwk"):
        with (out / name).open(encoding="utf-8") as file:
            tree = Phylo.read(file, "newick")
        assert {leaf.name for leaf in tree.get_terminals()} == {*texts, f"{HOSTILE}.txt"}
        branch = tree.common_ancestor("1-0.txt", "1-1.txt", "1-2.txt")
        assert (branch.count_terminals(), branch.confidence) == (3, 100)
    assert look(out / "clusters.html").locator("img").count() == 3
    assert b"/Type3" not in (out / "consensus.pdf").read_bytes()


def test_a_users_own_tree_beside_an_earlier_releases_output_is_kept(tmp_path):
    network = nx.Graph()
    network.add_node(0, label="a.txt", cluster=1)
    nx.write_graphml(network, tmp_path / "network.graphml")
    write_files(tmp_path, {"tree.nwk": "(a,b);\n"})
    with pytest.raises(avgraph.AvgraphError, match=r"tree\.nwk exists"):
        avgraph.cluster(texts_by(2, 2), output=tmp_path)


@house_style()
def test_leaves_have_their_named_authors_colours_and_titles_stay_apart(model):
    texts = {f"in/{name}.txt": text for name, text in texts_by(3, 4).items()}
    authors = {name: "ABC"[int(name[3])] for name in texts} | {"in/0-0.txt": "B"}
    del authors["in/2-3.txt"]
    found = avgraph.cluster(texts, model=model, authors=authors)
    assert titles(found)[:2] + titles(found)[-1:] == ["B, 0-0", "A, 0-1", "2-3"]
    assert "Of 11 texts" in agreement_in_words(found)
    assert "B, 0-0 (nearest to A, 0-" in agreement_in_words(found)
    for draw in (dendrogram, consensus_tree, style_map):
        figure = draw(found)
        leaves = {text.get_text()[-3:]: text for text in figure.axes[0].texts}
        a, b, signed_b, unsigned = (leaves[n].get_color() for n in ("0-1", "1-1", "0-0", "2-3"))
        assert a != b == signed_b != unsigned == GREY
    boxes = [text.get_window_extent().padded(-1) for text in leaves.values()]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_several_corpora_add_up_and_a_tables_rows_bear_their_authors(tmp_path, cli, model):
    table = write_jsonl(tmp_path / "known.jsonl", documents(2, 3, 80, first_author=100))
    write_files(tmp_path, {"q.txt": write(101, 9, 80)})
    printed = cli("cluster", table, tmp_path / "q.txt", "--groups", 2, "--model", model).out
    assert printed.index("Group 2") < printed.index("q.txt")
    assert "Of 6 texts whose author has another here, 6 lie" in " ".join(printed.split())


def test_a_grouping_is_fitted_on_piles(model, monkeypatch):
    monkeypatch.setattr(grouping, "PILES_EACH", 20)
    monkeypatch.setattr(grouping, "SHAPES", [Shape(400, False)])
    kinds = {"letters": [Document(**row) for row in documents(6, 4, 50, first_author=100)]}
    fitted = grouping.train_grouping(load_verifier(model), kinds, seed=0)
    monkeypatch.setattr(
        "avgraph.tasks.cluster.builtin_grouping",
        lambda: Grouping.model_validate_json(fitted.model_dump_json()),
    )
    found = avgraph.cluster(texts_by(3, 3), model=model)
    assert list(found.clusters.values()) == np.repeat([1, 2, 3], 3).tolist()
