"""Where a job computes: the CPU, or a GPU that no other job holds."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import torch
from filelock import FileLock, Timeout

from avgraph.base.cache import cache_folder
from avgraph.base.errors import AvgraphError


@contextmanager
def computing_on(device: str, memory_setting: str) -> Iterator[torch.device]:
    """Yield the device for `auto`, `cpu` or `cuda`. Out of memory, name the setting to lower."""
    if device == "cuda" and not torch.cuda.is_available():
        raise AvgraphError(
            "Setting `device` is cuda, but PyTorch finds no GPU. "
            "Set `device: auto`, or install PyTorch's CUDA build on a machine with one."
        )
    try:
        with ExitStack() as held:
            on_gpu = device != "cpu" and torch.cuda.is_available()
            yield torch.device("cuda", _claim_gpu(held)) if on_gpu else torch.device("cpu")
    except (RuntimeError, MemoryError) as error:
        exhausted = isinstance(error, torch.OutOfMemoryError | MemoryError)
        if exhausted or "can't allocate memory" in str(error):
            raise AvgraphError(f"Out of memory. Lower the setting `{memory_setting}`.") from error
        raise


def _claim_gpu(held: ExitStack) -> int:
    """Lock the first free GPU. The system frees a lock when its job ends, however it ends."""
    for number in range(torch.cuda.device_count()):
        lock = cache_folder() / f"gpu-{torch.cuda.get_device_properties(number).uuid}.lock"
        lock.parent.mkdir(parents=True, exist_ok=True)
        try:
            held.enter_context(FileLock(lock, timeout=0))
        except Timeout:
            continue
        return number
    return 0  # more jobs than GPUs: the user asked for them to share
