"""The fast network against the same network built from PyG's own layers."""

import numpy as np
import pytest
import torch
import torch_geometric.nn as pyg
from samples import EXAMPLE, write
from stock_pyg import ReferenceNetwork, batch_pairs, data_objects
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.testing import assert_close
from torch_geometric.utils import softmax

from avgraph.base.errors import AvgraphError
from avgraph.corpus.token_table import token_table
from avgraph.lang.labels import REDUCED_LABELS
from avgraph.lang.registry import open_language
from avgraph.papers.siamese.attention import pooled
from avgraph.papers.siamese.graph_table import graph_tables
from avgraph.papers.siamese.network import CONVOLUTIONS, SiameseNetwork
from avgraph.papers.siamese.packing import GraphArrays, PackedGraphs
from avgraph.papers.siamese.plain_convolution import PlainConvolution
from avgraph.papers.siamese.settings import Cell, GraphRecipe, Widths
from avgraph.papers.siamese.training import logits, take_step

TEXTS = ["of of of", EXAMPLE, "? who", *(write(n, sentences=6) for n in range(4)), "the the the"]
# Texts repeat, one is paired with itself, and the first and last graphs have no edges.
PAIRS = np.array([[0, 1], [1, 3], [3, 1], [4, 4], [5, 2], [6, 3], [3, 7]])


def twins(cell, device, dtype):
    tokens = token_table(TEXTS, list(open_language(typesetting=True).annotate(TEXTS)))
    nodes, edges = graph_tables(tokens, GraphRecipe(reduced_labels=cell.graph))
    arrays = GraphArrays.from_tables([nodes], [edges])
    assert arrays.edge_counts[0] == arrays.edge_counts[-1] == 0
    torch.manual_seed(0)
    ours, stock = (kind(cell, Widths()) for kind in (SiameseNetwork, ReferenceNetwork))
    for parameter in ours.parameters():  # so that no bias is zero and no scale is one
        parameter.data += 0.1 * torch.randn_like(parameter)
    stock.load_state_dict(ours.state_dict())
    packed = PackedGraphs(arrays, cell.convolution == "TAGConv", device, dtype)
    data = [graph.to(device) for graph in data_objects(arrays, dtype)]
    return ours.to(device, dtype), packed, stock.to(device, dtype), data


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float64, 1e-9), (torch.float32, 2e-3)])
@pytest.mark.parametrize("kind", REDUCED_LABELS)
@pytest.mark.parametrize("convolution", CONVOLUTIONS)
def test_outputs_gradients_and_statistics_are_pygs(convolution, kind, dtype, tolerance, device):
    cell = Cell(graph=kind, convolution=convolution, layers=3, pool_layers=3, class_layers=3)
    ours, packed, stock, data = twins(cell, device, dtype)
    close = {"atol": tolerance, "rtol": tolerance}
    for pairs in (PAIRS, PAIRS[-1:]):
        outputs = ours(*packed.cut_pairs(pairs)), stock(batch_pairs(data, pairs))
        assert_close(*outputs, **close)
        for output in outputs:
            same = torch.arange(len(pairs), dtype=dtype, device=device) % 2
            binary_cross_entropy_with_logits(output, same).backward()
        gradients = [{n: p.grad for n, p in net.named_parameters()} for net in (ours, stock)]
        assert_close(*gradients, **close)
        assert_close(ours.state_dict(), stock.state_dict(), **close)
    assert gradients[0]["gate.0.weight"].abs().max() > 0
    expected = stock.eval()(batch_pairs(data, PAIRS))
    assert_close(logits(ours, packed, PAIRS), expected.cpu(), **close)


def test_a_pair_scores_alike_alone_in_a_batch_and_swapped(device):
    cell = Cell(graph="med", convolution="LEConv", layers=2, pool_layers=1, class_layers=1)
    network, packed, *_ = twins(cell, device, torch.float32)
    together = logits(network, packed, PAIRS)
    alone = torch.cat([logits(network, packed, pair[None, ::-1]) for pair in PAIRS])
    assert together.std() > 1e-3
    assert_close(alone, together, atol=1e-5, rtol=0)


@torch.no_grad()
def test_the_attention_that_is_read_out_is_that_which_pools_in_pyg():
    cell = Cell(graph="full", convolution="GraphConv", layers=2)
    ours, packed, stock, data = twins(cell, torch.device("cpu"), torch.float64)
    ((vectors, weights),) = pooled(ours.eval(), packed)
    seen = []
    stock.gate.register_forward_hook(lambda _, inputs, scores: seen.extend([*inputs, scores]))
    batch = batch_pairs(data, np.arange(8).reshape(2, 4).T)
    stock.eval()(batch)
    expected = softmax(seen[1], batch.batch)
    assert_close(weights, expected[:, 0])
    assert_close(vectors, pyg.global_add_pool(expected * seen[0], batch.batch))


def test_training_steps_follow_those_of_pyg(device):
    cell = Cell(graph="med", convolution="LEConv", layers=2)
    ours, packed, stock, data = twins(cell, device, torch.float64)
    our_adam, stock_adam = torch.optim.Adam(ours.parameters()), torch.optim.Adam(stock.parameters())
    same = torch.arange(len(PAIRS), dtype=torch.float64, device=device) % 2
    for _ in range(5):
        expected = binary_cross_entropy_with_logits(stock(batch_pairs(data, PAIRS)), same)
        stock_adam.zero_grad()
        expected.backward()
        stock_adam.step()
        assert_close(take_step(ours, our_adam, packed, PAIRS, same), expected)
    assert_close(ours.state_dict(), stock.state_dict(), atol=1e-6, rtol=0)


@pytest.mark.parametrize(
    ("name", "weights_as"),
    [
        ("GCNConv", "edge_weight"),
        ("GATConv", "edge_attr"),
        ("GINConv", None),
        ("APPNP", "edge_weight"),
    ],
)
def test_the_plain_path_gives_a_layer_what_pyg_would(name, weights_as, device):
    _, packed, _, data = twins(
        Cell(graph="med", convolution="LEConv", layers=1), device, torch.float32
    )
    ours, batch = PlainConvolution(name, 38, 8).to(device), batch_pairs(data, np.arange(8)[None])
    assert type(ours.layer) is getattr(pyg, name)
    weights = batch.edge_weight[:, None] if weights_as == "edge_attr" else batch.edge_weight
    expected = ours.layer(
        ours.widen(batch.x), batch.edge_index, **{weights_as: weights} if weights_as else {}
    )
    graphs = packed.cut(np.arange(8), np.ones(8, int))
    assert_close(ours(graphs.labels, graphs), expected)


def test_a_convolution_that_does_not_fit_says_how_to_wrap_it():
    with pytest.raises(AvgraphError, match=r"RGCNConv does not fit .* module:Class"):
        PlainConvolution("RGCNConv", 38, 8)
