"""What would stand in for each hand-written kernel, in PyTorch's own operations."""

import torch
from torch import Tensor

from avgraph.papers.siamese.kernels import Sparse


def sparse_product(x: Tensor, matrix: Sparse) -> Tensor:
    starts, columns, values = matrix.rows
    bounds = torch.cat([starts, starts.new_tensor([len(columns)])])
    values = x.new_ones(len(columns)) if values is None else values
    shape = len(starts), len(x)
    return torch.sparse_csr_tensor(bounds, columns, values, shape, check_invariants=False) @ x


def normalised_relu(
    x: Tensor, share: Tensor, weight: Tensor, bias: Tensor, eps: float
) -> tuple[Tensor, Tensor, Tensor]:
    mean = share @ x
    centred = x - mean
    variance = share @ centred.square()
    y = torch.addcmul(bias, centred, weight * (variance + eps).rsqrt()).relu_()
    return y, mean.detach(), variance.detach()


PLAIN = {
    "kernels._SparseProduct": sparse_product,
    "kernels.NormalisedRelu": normalised_relu,
}
