"""The paper's network. Its parameters have the names and meanings of those of PyG's layers."""

from itertools import pairwise
from typing import Any, cast

import torch
from torch import Tensor, nn

from avgraph.lang.labels import LABELS
from avgraph.papers.siamese.kernels import NormalisedRelu, Sparse
from avgraph.papers.siamese.packing import GraphBatch
from avgraph.papers.siamese.settings import Cell, Widths

Features = Tensor | Sparse  # [nodes, width]; the first layer's are one-hot


class GraphConv(nn.Module):
    """x'_i = W_root x_i + W_rel sum_j w_ji x_j + b (Morris et al., 2019)"""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.lin_rel = nn.Linear(inputs, outputs)
        self.lin_root = nn.Linear(inputs, outputs, bias=False)

    def forward(self, x: Features, graphs: GraphBatch) -> Tensor:
        own = project(x, self.lin_root.weight, self.lin_rel.bias)
        return (graphs.adjacency @ project(x, self.lin_rel.weight)).add_(own)


class LEConv(nn.Module):
    """x'_i = W_3 x_i + sum_j w_ji (W_1 x_j - W_2 x_i) (Ranjan et al., 2020)"""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.lin1 = nn.Linear(inputs, outputs)
        self.lin2 = nn.Linear(inputs, outputs, bias=False)
        self.lin3 = nn.Linear(inputs, outputs)

    def forward(self, x: Features, graphs: GraphBatch) -> Tensor:
        out = graphs.adjacency @ project(x, self.lin1.weight, self.lin1.bias)
        out = out.addcmul_(project(x, self.lin2.weight), -graphs.in_weight)
        return out.add_(project(x, self.lin3.weight, self.lin3.bias))


class TAGConv(nn.Module):
    """X' = sum_k A^k X W_k + b, for k up to 3, with A normalised (Du et al., 2017)"""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.lins = nn.ModuleList(nn.Linear(inputs, outputs, bias=False) for _ in range(4))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Features, graphs: GraphBatch) -> Tensor:
        own, *hops = self.lins.parameters()
        out = project(x, hops.pop())
        for weight in reversed(hops):  # Horner's rule
            out = (graphs.adjacency @ out).add_(project(x, weight))
        return (graphs.adjacency @ out).add_(project(x, own, self.bias))


def project(x: Features, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    if isinstance(x, Sparse):  # with one 1 in each row, the bias can join the table
        return x @ (weight.T if bias is None else weight.T + bias)
    return nn.functional.linear(x, weight, bias)


def normalise_and_rectify(norm: nn.BatchNorm1d, x: Tensor, graphs: GraphBatch) -> Tensor:
    """Apply batch norm and ReLU as if each repeated graph stood in the batch every time."""
    if not norm.training:
        return norm(x).relu_()
    x, mean, variance = NormalisedRelu.apply(x, graphs.share, norm.weight, norm.bias, norm.eps)
    running_mean, running_variance, batches = norm.buffers()
    momentum = cast(float, norm.momentum)
    running_mean.lerp_(mean, momentum)
    running_variance.lerp_(variance * (graphs.size / (graphs.size - 1)), momentum)
    batches += 1
    return x


def attention_sum(x: Tensor, scores: Tensor, graphs: GraphBatch) -> Tensor:
    """Return each graph's sum of its nodes' vectors, weighted by the softmax of their scores."""
    graph, zeros = graphs.graph, scores.new_zeros(len(graphs.starts))
    highest = zeros.scatter_reduce(0, graph, scores.detach(), "amax", include_self=False)
    weights = (scores - highest.index_select(0, graph)).exp()
    sums = x.new_zeros(len(zeros), x.shape[1]).index_add_(0, graph, weights[:, None] * x)
    return sums / zeros.index_add(0, graph, weights)[:, None]


CONVOLUTIONS = {"GraphConv": GraphConv, "LEConv": LEConv, "TAGConv": TAGConv}


def convolution(name: str, inputs: int, outputs: int) -> nn.Module:
    if name in CONVOLUTIONS:
        return CONVOLUTIONS[name](inputs, outputs)
    from avgraph.papers.siamese.plain_convolution import PlainConvolution  # PyG is slow to import

    return PlainConvolution(name, inputs, outputs)


def perceptron(inputs: int, hidden: int, layers: int) -> nn.Sequential:
    """Return `layers` linear layers with ReLU between them, ending in one number."""
    sizes = pairwise([inputs, *[hidden] * (layers - 1), 1])
    return nn.Sequential(*[part for size in sizes for part in (nn.Linear(*size), nn.ReLU())][:-1])


class SiameseNetwork(nn.Module):
    def __init__(self, cell: Cell, widths: Widths) -> None:
        super().__init__()
        sizes = list(pairwise([len(LABELS), *[widths.convolution] * cell.layers]))
        self.convolutions = nn.ModuleList(convolution(cell.convolution, *size) for size in sizes)
        self.norms = nn.ModuleList(nn.BatchNorm1d(widths.convolution) for _ in sizes)
        self.gate = perceptron(widths.convolution, widths.gate, cell.pool_layers)
        self.classifier = perceptron(widths.convolution, widths.classifier, cell.class_layers)

    @property
    def uses_edge_weights(self) -> bool:
        return bool(getattr(self.convolutions[0], "weights_as", True))

    def states(self, graphs: GraphBatch) -> Tensor:
        """Return [nodes, width]."""
        x: Any = graphs.labels
        for layer, norm in zip(self.convolutions, self.norms, strict=True):
            x = normalise_and_rectify(cast(nn.BatchNorm1d, norm), layer(x, graphs), graphs)
        return x

    def embed(self, graphs: GraphBatch) -> Tensor:
        """Return [graphs, width]."""
        x = self.states(graphs)
        return attention_sum(x, self.gate(x).squeeze(1), graphs)

    def compare(self, vectors: Tensor, pairs: Tensor) -> Tensor:
        """Return the logit of "same author" for [pairs, 2] rows of `vectors`."""
        first, second = (vectors.index_select(0, side) for side in pairs.T)
        return self.classifier((first - second).abs()).squeeze(1)

    def forward(self, graphs: GraphBatch, pairs: Tensor) -> Tensor:
        return self.compare(self.embed(graphs), pairs)
