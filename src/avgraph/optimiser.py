"""PyTorch's fused Adam without `torch.optim.Adam`, which spends a second importing a compiler."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    def __init__(self, parameters: Iterable[Tensor], learning_rate: float = 0.001) -> None:
        self.parameters, self.learning_rate = list(parameters), learning_rate
        self.means = [torch.zeros_like(parameter) for parameter in self.parameters]
        self.squares = [torch.zeros_like(parameter) for parameter in self.parameters]
        self.steps = [torch.zeros((), device=parameter.device) for parameter in self.parameters]

    def descend(self, loss: Tensor) -> None:
        """Take one step down the gradient of a loss that depends on every parameter."""
        # The fused kernel reads memory in order, so each gradient must be laid out as its weight.
        gradients = [g.contiguous() for g in torch.autograd.grad(loss, self.parameters)]
        with torch.no_grad():
            adam(
                *(self.parameters, gradients, self.means, self.squares, [], self.steps),
                fused=True,
                lr=self.learning_rate,
                beta1=0.9,
                beta2=0.999,
                eps=1e-8,
                weight_decay=0,
                amsgrad=False,
                maximize=False,
            )
