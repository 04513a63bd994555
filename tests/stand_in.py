"""A stand-in for a GPU. Its tensors compute on the CPU, but refuse to meet others or NumPy."""

from contextlib import contextmanager

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map

DEVICE = torch.device("cuda", 0)
# What CUDA allows too: an index from the CPU, and a copy between the two.
MIXING = {"__getitem__", "__setitem__", "copy_", "_has_compatible_shallow_copy_type", "__set__"}


def placed(value):
    return getattr(value, "_on_stand_in", False)


def place(value, there=True):
    if isinstance(value, torch.Tensor):
        value._on_stand_in = there
    return value


class Mode(TorchFunctionMode):
    def __torch_function__(self, function, types, arguments=(), options=None):
        options, name = options or {}, function.__name__
        leaves = tree_leaves((arguments, options))
        tensors = [leaf for leaf in leaves if isinstance(leaf, torch.Tensor)]
        there, asked = any(map(placed, tensors)), any(is_device(leaf) for leaf in leaves)
        attribute = getattr(getattr(function, "__self__", None), "__name__", "")
        if name == "_parse_to":
            return function(*arguments, **options)
        if there and attribute in ("device", "is_cpu"):
            return DEVICE if attribute == "device" else False
        if there and name in ("numpy", "__array__"):
            raise RuntimeError("a tensor on the device was given to NumPy")
        if there and name not in MIXING and any(t.dim() and not placed(t) for t in tensors):
            raise RuntimeError(f"{name} got tensors on two devices")
        arguments, options = tree_map(lambda x: "cpu" if is_device(x) else x, (arguments, options))
        result = function(*arguments, **options)
        if name == "cpu":
            return place(result.clone(), False)
        if name == "__set__" and placed(arguments[1]):  # as when a module's parameters move
            place(arguments[0])
        return tree_map(place, result) if there or asked else result


def is_device(value):
    return isinstance(value, torch.device) and value.type == DEVICE.type


@contextmanager
def stand_in_gpu():
    with Mode():
        yield DEVICE
