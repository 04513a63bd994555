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
from torch.nn.functional import conv2d
from torch.nn.grad import conv2d_weight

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


def _image(x: Tensor) -> Tensor:
    """View rows as pixels: PyTorch reaches oneDNN's product through a 1 x 1 convolution."""
    return x.reshape(16, -1, 1, x.shape[1]).permute(0, 3, 1, 2)


def _product(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """Return x @ weight.T + bias."""
    match _route(x, min(weight.shape)):
        case "onednn":
            image = conv2d(_image(x), weight[:, :, None, None], bias)
            return image.permute(0, 2, 3, 1).reshape(len(x), -1).detach()
        case "blocks":
            out = x.new_empty(len(x), len(weight))
            np.matmul(_blocks(x), weight.detach().T.contiguous().numpy(), out=_blocks(out))
            return out if bias is None else out.add_(bias)
    return torch.nn.functional.linear(x, weight, bias)


def _weight_gradient(gradient: Tensor, x: Tensor, weight: Tensor) -> Tensor:
    """Return gradient.T @ x."""
    match _route(x, min(weight.shape)):
        case "onednn":
            return conv2d_weight(_image(x), (*weight.shape, 1, 1), _image(gradient)).flatten(1)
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
