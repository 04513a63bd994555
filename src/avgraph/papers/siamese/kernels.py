"""The two operations in which training spends its time, each with its own gradient.

PyTorch's general versions pass over the node features many more times. These are held to PyG's
layers by tests/papers/siamese/test_network.py, and `make bench` shows what each gains.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.autograd import Function
from torch.nn.functional import embedding_bag


class Rows(NamedTuple):
    """A sparse matrix in compressed rows. Without `values`, every entry is 1."""

    starts: Tensor  # [rows]
    columns: Tensor  # [entries]
    values: Tensor | None = None

    def times(self, x: Tensor) -> Tensor:
        # An embedding bag is a sparse product, and five times as fast as torch.sparse's.
        x = x.detach().contiguous()
        return embedding_bag(
            self.columns, x, self.starts, mode="sum", per_sample_weights=self.values
        )


@dataclass(frozen=True)
class Sparse:
    """A constant sparse matrix, kept with its transpose for the gradient."""

    rows: Rows
    transposed: Rows

    def __matmul__(self, x: Tensor) -> Tensor:
        return _SparseProduct.apply(x, self)


class _SparseProduct(Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, matrix: Sparse) -> Tensor:
        ctx.matrix = matrix
        return matrix.rows.times(x)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return ctx.matrix.transposed.times(*gradients), None


class NormalisedRelu(Function):
    """Batch norm, then ReLU, where row i is `share[i]` of the batch. Also gives the statistics.

    It overwrites `x`, which nothing else may need.
    """

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, share: Tensor, weight: Tensor, bias: Tensor, eps: float
    ) -> tuple[Tensor, Tensor, Tensor]:
        mean = share @ x
        centred = x.detach().sub_(mean)
        y = centred.square()
        variance = share @ y
        inverse_deviation = (variance + eps).rsqrt()
        torch.addcmul(bias, centred, weight * inverse_deviation, out=y).relu_()
        ctx.save_for_backward(centred, y, share, weight, inverse_deviation)
        ctx.mark_non_differentiable(mean, variance)
        return y, mean, variance

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        centred, y, share, weight, inverse_deviation = ctx.saved_tensors
        gradient = y.sign().mul_(gradients[0])
        of_bias, of_weight = (
            gradient.sum(0),
            _column_products(gradient, centred) * inverse_deviation,
        )
        # Each row moves the mean and the variance in proportion to its share.
        pull = torch.addcmul(of_bias, centred, of_weight * inverse_deviation, out=centred)
        gradient.addcmul_(pull, share[:, None], value=-1).mul_(weight * inverse_deviation)
        return gradient, None, of_weight, of_bias, None


def _column_products(a: Tensor, b: Tensor) -> Tensor:
    """Return (a * b).sum(0). NumPy does it in one pass."""
    if not a.is_cpu:
        return torch.linalg.vecdot(a, b, dim=0)
    return torch.from_numpy(np.einsum("ij,ij->j", a.numpy(), b.detach().numpy()))
