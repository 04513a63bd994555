"""Where a job computes: the CPU, or a GPU that no other job holds."""

import platform
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import torch
from filelock import FileLock, Timeout

from avgraph.base.cache import cache_folder
from avgraph.base.errors import AvgraphError

_OUT_OF_MEMORY = "out of memory|can't allocate memory|(CUBLAS|CUDNN|CUSPARSE)_STATUS_ALLOC_FAILED"
_BUSY = "busy or unavailable"  # a GPU in exclusive mode, which another process has


def gpu_fault(number: int = 0) -> str | None:
    """Say why PyTorch cannot compute on this GPU, if it cannot."""
    if not torch.cuda.is_available():
        built = torch.version.cuda or torch.version.hip
        return "PyTorch finds no GPU" if built else "PyTorch finds no GPU, as it is a CPU build"
    try:
        torch.ones(1, device=torch.device("cuda", number)).add_(1).item()
    except RuntimeError as error:
        if not re.search(f"{_OUT_OF_MEMORY}|{_BUSY}", str(error)):  # another job may have it now
            return f"this build of PyTorch cannot use the GPU ({str(error).splitlines()[0]})"
    return None


@contextmanager
def computing_on(device: str, memory_setting: str) -> Iterator[torch.device]:
    """Yield the device for `auto`, `cpu` or `cuda`. Out of memory, name the setting to lower."""
    try:
        with ExitStack() as held:
            yield torch.device("cpu") if device == "cpu" else _gpu_or_cpu(held, device == "cuda")
    except (RuntimeError, MemoryError) as error:
        if isinstance(error, MemoryError) or re.search(_OUT_OF_MEMORY, str(error)):
            raise AvgraphError(f"Out of memory. Lower the setting `{memory_setting}`.") from error
        if _BUSY in str(error):
            raise AvgraphError(
                "Another process has the GPU to itself. Wait for it, lower `--resources gpu=N`, "
                "or list the free ones in CUDA_VISIBLE_DEVICES."
            ) from error
        raise


def _gpu_or_cpu(held: ExitStack, needs_gpu: bool) -> torch.device:
    """Touch no GPU but the job's own: one in exclusive mode admits a single process."""
    number = _claim_gpu(held) if torch.cuda.is_available() else 0
    if number:
        torch.cuda.set_device(number)
    if not (fault := gpu_fault(number)):
        return torch.device("cuda", number)
    if needs_gpu:
        raise AvgraphError(
            f"Setting `device` is cuda, but {fault}. "
            "Set `device: auto`, or install the build of PyTorch that fits your GPU."
        )
    return torch.device("cpu")


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return f"{platform.machine()} CPU with {torch.backends.cpu.get_cpu_capability()}"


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
