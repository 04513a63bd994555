"""Linear layers over very many rows, which are half of a training step.

On a CPU, PyTorch's own product is slow for such tall matrices, most of all on AMD's. With AVX-512,
NumPy's OpenBLAS multiplies small blocks without repacking them, and is the fastest. Next is oneDNN.
"""

from functools import cache
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_info
from torch import Tensor
from torch.autograd import Function

ROW_BLOCK = 128


@cache
def _blocks_are_fastest() -> bool:
    kernels = {library.get("architecture") for library in threadpool_info()}
    return bool(kernels & {"SkylakeX", "Cooperlake", "SapphireRapids"})


def _route(x: Tensor, width: int) -> str:
    if not x.is_cpu or width == 1:
        return "torch"
    has_onednn = x.dtype == torch.float32 and torch.backends.mkldnn.is_available()
    return "onednn" if has_onednn and not _blocks_are_fastest() else "blocks"


def _blocks(x: Tensor) -> np.ndarray:
    return x.detach().numpy().reshape(-1, ROW_BLOCK, x.shape[1])


def _product(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """Return x @ weight.T + bias."""
    match _route(x, min(weight.shape)):
        case "onednn":
            return torch.ops.mkldnn._linear_pointwise(x, weight.contiguous(), bias, "none", [], "")
        case "blocks":
            out = x.new_empty(len(x), len(weight))
            np.matmul(_blocks(x), weight.detach().T.contiguous().numpy(), out=_blocks(out))
            return out if bias is None else out.add_(bias)
    return torch.nn.functional.linear(x, weight, bias)


def _weight_gradient(gradient: Tensor, x: Tensor, weight: Tensor) -> Tensor:
    """Return gradient.T @ x."""
    match _route(x, min(weight.shape)):
        case "onednn":  # which offers it as the gradient of a 1 x 1 convolution
            images = (t.reshape(16, -1, 1, t.shape[1]).permute(0, 3, 1, 2) for t in (gradient, x))
            layout = [1, 1], [0, 0], [1, 1], False, [0, 0], 1
            return torch.ops.aten.convolution_backward(
                *images, weight[:, :, None, None], None, *layout, [False, True, False]
            )[1].reshape(weight.shape)
        case "blocks":
            return torch.from_numpy((_blocks(gradient).mT @ _blocks(x)).sum(0))
    return gradient.T @ x


class DenseProduct(Function):
    """A linear layer over a whole number of row blocks."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        ctx.save_for_backward(x, weight)
        return _product(x, weight, bias)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        (x, weight), (gradient,) = ctx.saved_tensors, gradients
        of_bias = gradient.sum(0) if ctx.needs_input_grad[2] else None
        return _product(gradient, weight.T), _weight_gradient(gradient, x, weight), of_bias
