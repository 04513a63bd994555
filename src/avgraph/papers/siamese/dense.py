"""Linear layers over very many nodes, which are half of a training step.

PyTorch's product is slow for such tall matrices. With AVX-512, NumPy's OpenBLAS multiplies small
blocks without repacking them, and is about twice as fast.
"""

from functools import cache
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_info
from torch import Tensor
from torch.autograd import Function

BLOCK = 128  # rows


@cache
def blocks_are_faster() -> bool:
    kernels = {library.get("architecture") for library in threadpool_info()}
    return bool(kernels & {"SkylakeX", "Cooperlake", "SapphireRapids"})


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    if x.is_cpu and torch.is_grad_enabled() and len(weight) > 1 and blocks_are_faster():
        return BlockedLinear.apply(x, weight, bias)
    return torch.nn.functional.linear(x, weight, bias)


def _blocks(x: Tensor) -> tuple[np.ndarray, np.ndarray]:
    """Return [blocks, BLOCK, width], and the rows that are left over."""
    rows, whole = x.detach().contiguous().numpy(), len(x) // BLOCK * BLOCK
    return rows[:whole].reshape(-1, BLOCK, x.shape[1]), rows[whole:]


def _product(x: Tensor, matrix: Tensor) -> Tensor:
    out, right = x.new_empty(len(x), matrix.shape[1]), matrix.detach().contiguous().numpy()
    for rows, target in zip(_blocks(x), _blocks(out), strict=True):
        np.matmul(rows, right, out=target)
    return out


class BlockedLinear(Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        ctx.save_for_backward(x, weight)
        out = _product(x, weight.T)
        return out if bias is None else out.add_(bias)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        (x, weight), (gradient,) = ctx.saved_tensors, gradients
        (blocks, rest), (x_blocks, x_rest) = _blocks(gradient), _blocks(x)
        of_weight = torch.from_numpy((blocks.mT @ x_blocks).sum(0) + rest.T @ x_rest)
        of_bias = gradient.sum(0) if ctx.needs_input_grad[2] else None
        return _product(gradient, weight), of_weight, of_bias
