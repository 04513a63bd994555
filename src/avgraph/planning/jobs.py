"""What jobs need from the machine: their environment, packages, GPU and results folder."""

import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Collection
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_extra
from avgraph.base.orphans import announce
from avgraph.benchmark.registry import by_file_name, entry_for
from avgraph.papers.siamese.convolution_names import PAPERS_CONVOLUTIONS
from avgraph.planning.settings import Settings

log = logging.getLogger(__name__)
# By default glibc hands large tensors back to the system, or strands them between small blocks,
# and each training step then faults its memory in afresh. Other C libraries ignore this.
_MALLOC = ("tcache_count=0", "mxfast=0", "hugetlb=1", "mmap_max=0", "trim_threshold=1073741824")
JOB_ENVIRONMENT = {
    "GLIBC_TUNABLES": ":".join(f"glibc.malloc.{option}" for option in _MALLOC),
    "POLARS_MAX_THREADS": "1",
}
_ASK_TORCH = "from avgraph.training.devices import gpu_fault; print(gpu_fault() or 'usable')"


@cache
def gpus_per_job(device: str) -> int:
    """Return 0 on the CPU, or `--resources gpu=1` would run CPU jobs one at a time."""
    if device != "auto":
        return int(device == "cuda")
    hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    # Asking PyTorch takes seconds, so it is asked only where the driver shows a GPU.
    if (
        hidden
        or not shutil.which("nvidia-smi")
        or not _output("nvidia-smi", "-L").startswith("GPU")
    ):
        return 0
    if (answer := _output(sys.executable, "-c", _ASK_TORCH)) != "usable":
        log.warning(
            "Note: there is a GPU, but %s. Jobs will run side by side on the CPU. To use the GPU, "
            "install the build of PyTorch that fits it.",
            answer or "PyTorch fails to start",
        )
    return int(answer == "usable")


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def check_extras(settings: Settings, targets: Collection[str]) -> None:
    """Stop before any job if a target lacks its packages."""
    parsed = any(settings.recipe(kind).edges == "dependency" for kind in settings.grid.graphs)
    if settings.language != "en" and (parsed or "attribution" in targets):
        raise AvgraphError(
            "The target `attribution` and dependency edges need a parser, which avgraph has only "
            "for English. `avgraph attribute --candidates` takes any language."
        )
    if "attribution" in targets:
        require_extra("attribution", "The target `attribution`")
    listed = {
        "comparison": [settings.comparison.methods],
        "benchmark": [design.methods or () for design in settings.benchmark.whole_designs()],
    }
    for target in listed.keys() & set(targets):
        for method in (m for methods in listed[target] for m in by_file_name(methods).values()):
            if extra := entry_for(method.method).extra:
                require_extra(extra, f"The method {method.label}, which `{target}` lists,")
    if parsed:
        require_extra("attribution", "A graph of dependency edges")


def check_convolutions(names: Collection[str]) -> None:
    """Stop before any job if a layer cannot train. That takes PyTorch, so it is tried apart."""
    if others := sorted(set(names) - set(PAPERS_CONVOLUTIONS)):
        command = [sys.executable, "-m", "avgraph.papers.siamese.plain_convolution", *others]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise AvgraphError(done.stderr.strip().splitlines()[-1])
        for note in done.stdout.splitlines():
            log.warning("Note: %s", note)


@cache  # the lock lasts as long as its object
def claim_results(folder: Path) -> BaseFileLock:
    """Keep other runs out of a results folder until this process ends."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise AvgraphError(
            f"Another run is writing to {folder}. Wait for it, or set another `results_dir`."
        ) from None
    announce(lock.lock_file)
    return lock
