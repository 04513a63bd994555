"""Trees, against SciPy's linkage and Biopython's reader."""

import io
from collections import Counter

import numpy as np
import pytest
from Bio import Phylo
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from avgraph.evidence.grouping import Cutter
from avgraph.evidence.linkage import Merge, cut_into, link
from avgraph.evidence.trees import Bootstrap
from avgraph.reporting.newick import newick


def together(groups):
    return np.equal.outer(groups, groups).tolist()


def parsed(tree, names, with_lengths=True):
    return Phylo.read(io.StringIO(newick(tree, names, with_lengths)), "newick")


def supports(tree):
    branches = (branch for branch in tree.get_nonterminals() if branch is not tree.root)
    return {frozenset(t.name for t in b.get_terminals()): round(b.confidence) for b in branches}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("linkage", "power"), [("average", 1), ("ward", 2)])
def test_linkage_is_scipys(seed, linkage, power):
    distances = pdist(np.random.default_rng(seed).random((30, 4)))
    merges = link(squareform(distances) ** power, linkage)
    expected = hierarchy.linkage(distances, linkage)
    assert sorted(merge.height for merge in merges) == pytest.approx(expected[:, 2] ** power)
    for count in (1, 7, 29):
        theirs = hierarchy.fcluster(expected, count, "maxclust")
        assert together(cut_into(merges, count)) == together(theirs)


def test_equal_distances_are_cut_into_any_number():
    merges = link(np.full((9, 9), 0.1), "average")
    assert [max(cut_into(merges, count)) for count in range(1, 10)] == list(range(1, 10))


@pytest.mark.parametrize("seed", range(3))
def test_the_consensus_has_the_branches_of_most_trees(seed):
    generator = np.random.default_rng(seed)
    points = generator.random((14, 2))
    shaken = (points + generator.normal(0, 0.05, points.shape) for _ in range(25))
    resamples = [link(squareform(pdist(moved)), "average") for moved in shaken]
    bootstrap = Bootstrap(14, resamples)
    names = [f"text{number}" for number in range(14)]
    trees = [parsed(bootstrap.supported(merges), names) for merges in resamples]
    seen = Counter(branch for tree in trees for branch in supports(tree))
    expected = {branch: 4 * times for branch, times in seen.items() if times > 12}
    assert supports(parsed(bootstrap.consensus(), names, with_lengths=False)) == expected
    assert 3 < len(expected) < 13


def test_newick_keeps_names_and_heights_and_twins():
    merges = [Merge(0, 1, 1.0), Merge(2, 3, 4.0)]
    tree = Bootstrap(3, [merges]).supported(merges).with_twins([[0, 3], [1], [2]])
    names = ["Brontë_Jane.txt", "a (b): c; [d], e", "line\nbreak", "O'Brien"]
    assert "'O''Brien'" in newick(tree, names, True)
    read = parsed(tree, [*names[:3], "copy"])
    assert read.distance("Brontë_Jane.txt", "copy") == 0
    assert read.distance("copy", names[1]) == 2
    assert read.distance("copy", "line break") == 8


def test_a_tree_as_deep_as_it_is_wide_is_written():
    merges = [Merge(0, 1, 1.0), *(Merge(1999 + n, n + 1, n + 1.0) for n in range(1, 1999))]
    tree = Bootstrap(2000, [merges]).supported(merges)
    assert tree.order() == list(range(2000))
    assert newick(tree, ["a"] * 2000, False).count("(") == 1999


@pytest.mark.parametrize(
    ("chances", "expected"),
    [
        ([0.02, 0.03, 0.9, 0.05], (3, 3, 3)),
        ([0.05, 0.3, 0.3, 0.35], (3, 2, 4)),
        ([0.6, 0.35, 0.03, 0.02], (1, 1, 2)),
        ([0.02, 0.95, 0.02, 0.01], (3, 2, 3)),  # the range always holds the groups that are given
    ],
)
def test_the_range_of_writers_leaves_out_a_tenth_at_each_end(chances, expected):
    measures = {"chance": np.log(chances)[::-1], "three": np.array([0, 1, 0, 0])}
    assert Cutter(writers={"chance": 1}, groups={"three": 1})(measures) == expected
