import numpy as np
import pytest
import torch

from avgraph.encoders.graph_network import GraphEncoder, Graphs
from avgraph.training.graph_network import GraphNetwork


def test_two_graphs_worked_on_paper():
    graphs = Graphs.of([np.array([7, 3, 7, 3]), np.array([3])], 10)
    assert (graphs.text.tolist(), graphs.identity.tolist()) == ([0, 0, 1], [3, 7, 3])
    assert graphs.edges.T.tolist() == [[0, 1], [1, 0]]  # none leads from one text into the next
    assert graphs.along == pytest.approx([0.5**0.5 / 2, 0.5])
    assert graphs.amounts[:, 0] == pytest.approx([5 * 0.5**0.5, 5 * 0.5**0.5, 5])


@pytest.fixture
def twins():
    torch.manual_seed(0)
    words, generator = list("abcd"), np.random.default_rng(0)
    size = len(GraphEncoder(words, {}).identities)
    network, paths = GraphNetwork(size), [generator.integers(size, size=n) for n in (1, 2, 30, 400)]
    for parameter in network.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    network(paths)  # so that batch norm has statistics of its own
    return network.eval(), GraphEncoder(words, network.arrays()), paths


def test_numpy_gives_the_vectors_of_pygs_layers(twins):
    network, encoder, paths = twins
    found = encoder.vectors(paths)
    assert found == pytest.approx(network(paths).detach().numpy(), abs=1e-5)


def test_the_same_nodes_with_other_edges_get_another_vector(twins):
    _, encoder, paths = twins
    first, second = encoder.vectors([paths[-1], np.sort(paths[-1])])
    assert first @ second < 0.99
