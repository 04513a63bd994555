"""Carry a network's weights to and from the arrays of a saved model."""

from collections.abc import Callable
from typing import TypeVar

import torch
from torch import nn

from avgraph.saved_models import Arrays, named

Network = TypeVar("Network", bound=nn.Module)


def arrays_of(network: nn.Module, prefix: str) -> Arrays:
    return {prefix + name: value.cpu().numpy() for name, value in network.state_dict().items()}


def restore(build: Callable[[], Network], arrays: Arrays, prefix: str) -> Network:
    """Return the network, ready to score. Nothing is allocated for sizes that the arrays lack."""
    with torch.device("meta"):
        network = build()
    state = {name: torch.tensor(array) for name, array in named(arrays, prefix).items()}
    if any(state[name].dtype != value.dtype for name, value in network.state_dict().items()):
        raise TypeError("some weights have the wrong type")
    network.load_state_dict(state, assign=True)
    return network.eval().requires_grad_(False)
