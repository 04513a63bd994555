"""All of a corpus's graphs as a few tensors, from which batches are cut."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Self, cast

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from avgraph.corpus import tables
from avgraph.lang.labels import LABEL_NUMBERS, LABELS
from avgraph.papers.siamese.kernels import Rows, Sparse


@dataclass(frozen=True)
class GraphArrays:
    """Graphs laid end to end. Nodes are numbered across all of them."""

    doc_ids: list[str]
    node_counts: np.ndarray  # [graphs]
    edge_counts: np.ndarray  # [graphs]
    labels: np.ndarray  # [nodes], places in LABELS
    sources: np.ndarray  # [edges]
    targets: np.ndarray  # [edges]
    weights: np.ndarray  # [edges]

    @classmethod
    def read(cls, nodes: Path, edges: Path, only: Collection[str] | None = None) -> Self:
        return cls.from_tables(
            tables.groups(nodes, "doc_id", "tag", only=only),
            tables.groups(edges, "doc_id", "source", "target", "weight", only=only),
            np.float32,
        )

    @classmethod
    def from_tables(
        cls, nodes: Iterable[pa.Table], edges: Iterable[pa.Table], real: type = np.float64
    ) -> Self:
        """Take the two tables in pieces, so that their text columns are never whole in memory."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        owners, labels = (
            _joined(
                (
                    _coded(part["doc_id"], numbers),
                    _coded(part["tag"], LABEL_NUMBERS).astype(np.uint8),
                )
                for part in nodes
            )
            or (np.zeros(0, int),) * 2
        )
        node_counts = np.bincount(owners, minlength=len(numbers))
        first_nodes, edge_counts = _starts(node_counts).astype(np.int32), np.zeros_like(node_counts)

        def placed(part: pa.Table) -> tuple[np.ndarray, ...]:
            owners = _coded(part["doc_id"], numbers)
            edge_counts[:] += np.bincount(owners, minlength=len(numbers))
            ends = (first_nodes[owners] + part[end].to_numpy() for end in ("source", "target"))
            return *ends, part["weight"].to_numpy().astype(real)

        links = _joined(map(placed, edges)) or (np.zeros(0, int),) * 3
        return cls(list(numbers), node_counts, edge_counts, labels, *links)


def _coded(column: pa.ChunkedArray, numbers: Mapping[str, int]) -> np.ndarray:
    distinct = column.combine_chunks().dictionary_encode()
    codes = np.array([numbers[name] for name in distinct.dictionary.to_pylist()], np.int32)
    return codes[distinct.indices.to_numpy()]


def _joined(pieces: Iterable[tuple[np.ndarray, ...]]) -> tuple[np.ndarray, ...]:
    return tuple(map(np.concatenate, zip(*pieces, strict=True)))


@dataclass(frozen=True)
class GraphBatch:
    """Distinct graphs, as one graph with many components."""

    labels: Sparse  # [nodes, 38], one-hot
    adjacency: Sparse  # [nodes, nodes]: row i weighs the edges into node i
    in_weight: Tensor  # [nodes, 1], the row sums of `adjacency`
    graph: Tensor  # [nodes], the graph of each node
    starts: Tensor  # [graphs], the first node of each graph
    share: Tensor  # [nodes], each node's part in the batch, where repeated graphs count again
    size: int  # the number of nodes, repeats included

    @cached_property
    def edges(self) -> tuple[Tensor, Tensor]:
        """Return PyG's `edge_index` and `edge_weight`."""
        starts, sources, weights = self.adjacency.rows
        entries = torch.arange(len(sources), dtype=starts.dtype, device=starts.device)
        targets = torch.searchsorted(starts, entries, right=True) - 1
        return torch.stack([sources.long(), targets]), cast(Tensor, weights)


class PackedGraphs:
    def __init__(
        self,
        graphs: GraphArrays,
        normalise: bool,
        device: torch.device,
        dtype: torch.dtype = torch.float32,
        edge_scale: float = 1,
    ) -> None:
        """With `normalise`, an edge's weight is divided by the roots of both ends' in-weights."""
        self.device, self.dtype = device, dtype
        self.node_counts, self.edge_counts = graphs.node_counts, graphs.edge_counts
        self.node_starts, self.edge_starts = _starts(self.node_counts), _starts(self.edge_counts)
        labels, weights = graphs.labels, graphs.weights * edge_scale
        nodes = len(labels)
        if normalise:
            total = np.bincount(graphs.targets, weights, nodes)
            inverse_root = np.where(total > 0, total, np.inf) ** -0.5
            weights = weights * inverse_root[graphs.sources] * inverse_root[graphs.targets]
        self.labels = torch.tensor(labels, device=device)
        self.in_weight = self._real(np.bincount(graphs.targets, weights, nodes))
        self.incoming = self._compress(graphs.targets, graphs.sources, weights)
        self.outgoing = self._compress(graphs.sources, graphs.targets, weights)

    def _real(self, values: np.ndarray) -> Tensor:
        return torch.tensor(values, dtype=self.dtype, device=self.device)

    def _compress(
        self, rows: np.ndarray, columns: np.ndarray, weights: np.ndarray
    ) -> tuple[Tensor, Tensor, Tensor]:
        order = np.argsort(rows, kind="stable")
        starts = _starts(np.bincount(rows, minlength=len(self.labels)))
        indices = (torch.tensor(a, device=self.device).int() for a in (starts, columns[order]))
        return next(indices), next(indices), self._real(weights[order])

    def cut_pairs(self, pairs: np.ndarray) -> tuple[GraphBatch, Tensor]:
        """For [pairs, 2] graph numbers, return each graph once, and the pairs' places."""
        graphs, places, repeats = np.unique(pairs, return_inverse=True, return_counts=True)
        sides = torch.from_numpy(places.reshape(pairs.shape))
        return self.cut(graphs, repeats), sides.to(self.device, non_blocking=True)

    def cut(self, graphs: np.ndarray, repeats: np.ndarray) -> GraphBatch:
        # Every size is worked out on the host, so that a GPU is never waited for.
        node_counts, edge_counts = self.node_counts[graphs], self.edge_counts[graphs]
        starts = _starts(node_counts)
        plan = np.stack(
            [
                *(node_counts, edge_counts, starts, repeats),
                self.node_starts[graphs] - starts,
                self.edge_starts[graphs] - _starts(edge_counts),
            ]
        )
        on_device = torch.from_numpy(plan).to(self.device, torch.int32, non_blocking=True)
        nodes_each, edges_each, first_node, times, node_shift, edge_shift = on_device
        graph = torch.repeat_interleave(nodes_each, output_size=int(node_counts.sum()))
        edge_graph = torch.repeat_interleave(edges_each, output_size=int(edge_counts.sum()))
        node_numbers = self._count_to(len(graph))
        nodes = node_numbers + node_shift.index_select(0, graph)
        edges = self._count_to(len(edge_graph)) + edge_shift.index_select(0, edge_graph)
        start_shift = edge_shift.index_select(0, graph)
        column_shift = node_shift.index_select(0, edge_graph)

        def part(starts: Tensor, columns: Tensor, weights: Tensor) -> Rows:
            return Rows(
                starts.index_select(0, nodes).sub_(start_shift),
                columns.index_select(0, edges).sub_(column_shift),
                weights.index_select(0, edges),
            )

        size = int(node_counts @ repeats)
        return GraphBatch(
            labels=self._one_hot(self.labels.index_select(0, nodes), node_numbers),
            adjacency=Sparse(part(*self.incoming), part(*self.outgoing)),
            in_weight=self.in_weight.index_select(0, nodes)[:, None],
            graph=graph.long(),
            starts=first_node.long(),
            share=(times.to(self.dtype) / size).index_select(0, graph),
            size=size,
        )

    def _count_to(self, end: int) -> Tensor:
        return torch.arange(end, dtype=torch.int32, device=self.device)

    def _one_hot(self, labels: Tensor, node_numbers: Tensor) -> Sparse:
        if labels.is_cpu:  # NumPy sorts bytes in one pass
            order = torch.from_numpy(np.argsort(labels.numpy(), kind="stable"))
        else:
            order = labels.argsort()
        every_label = self._count_to(len(LABELS)).byte()
        starts = torch.searchsorted(labels.index_select(0, order), every_label)
        return Sparse(Rows(node_numbers, labels.int()), Rows(starts, order))


def _starts(counts: np.ndarray) -> np.ndarray:
    return np.cumsum(counts) - counts
