"""Carry a network's weights to and from the arrays of a saved model."""

from typing import TypeVar

import torch
from torch import nn

from avgraph.models.storage import Arrays, named

Network = TypeVar("Network", bound=nn.Module)


def arrays_of(network: nn.Module, prefix: str) -> Arrays:
    return {prefix + name: value.cpu().numpy() for name, value in network.state_dict().items()}


def restore(network: Network, arrays: Arrays, prefix: str) -> Network:
    """Return the network with these weights, ready to score."""
    network.load_state_dict({name: torch.tensor(a) for name, a in named(arrays, prefix).items()})
    return network.eval().requires_grad_(False)
