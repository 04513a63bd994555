"""The paper's network from PyG's own layers, against which ours is tested and timed.

A run's weights load into it as they are.
"""

from itertools import pairwise

import numpy as np
import torch
import torch_geometric.nn as pyg
from torch import Tensor, nn
from torch_geometric.data import Batch, Data

from avgraph.lang.labels import LABELS
from avgraph.papers.siamese.network import perceptron
from avgraph.papers.siamese.packing import GraphArrays
from avgraph.papers.siamese.settings import Cell, Widths


class ReferenceNetwork(nn.Module):
    def __init__(self, cell: Cell, widths: Widths) -> None:
        super().__init__()
        sizes = list(pairwise([len(LABELS), *[widths.convolution] * cell.layers]))
        self.convolutions = nn.ModuleList(getattr(pyg, cell.convolution)(*size) for size in sizes)
        self.norms = nn.ModuleList(nn.BatchNorm1d(widths.convolution) for _ in sizes)
        self.gate = perceptron(widths.convolution, widths.gate, cell.pool_layers)
        self.classifier = perceptron(widths.convolution, widths.classifier, cell.class_layers)
        self._pool = [pyg.AttentionalAggregation(self.gate)]  # in a list, to store the gate once

    def forward(self, batch: Batch) -> Tensor:
        """Return the logits of a batch that holds all first sides, then all second sides."""
        x = batch.x
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            x = norm(convolution(x, batch.edge_index, batch.edge_weight)).relu()
        first, second = self._pool[0](x, batch.batch, dim_size=batch.num_graphs).chunk(2)
        return self.classifier((first - second).abs()).squeeze(1)


def data_objects(graphs: GraphArrays, dtype: torch.dtype = torch.float32) -> list[Data]:
    x = torch.eye(len(LABELS), dtype=dtype)[graphs.labels.astype(np.int64)]
    first_nodes = np.repeat(np.cumsum(graphs.node_counts) - graphs.node_counts, graphs.edge_counts)
    edge_index = torch.tensor(np.stack([graphs.sources, graphs.targets]) - first_nodes)
    return [
        Data(x=nodes, edge_index=edges.contiguous(), edge_weight=weights)
        for nodes, edges, weights in zip(
            x.split(graphs.node_counts.tolist()),
            edge_index.split(graphs.edge_counts.tolist(), dim=1),
            torch.tensor(graphs.weights, dtype=dtype).split(graphs.edge_counts.tolist()),
            strict=True,
        )
    ]


def batch_pairs(data: list[Data], pairs: np.ndarray) -> Batch:
    return Batch.from_data_list([data[graph] for graph in pairs.T.ravel()])
