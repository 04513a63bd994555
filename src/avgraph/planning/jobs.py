"""What jobs need from the machine: their environment, packages, GPU and results folder."""

import os
import shutil
import subprocess
from collections.abc import Collection
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_extra
from avgraph.benchmark.registry import METHODS
from avgraph.planning.settings import Settings

# By default glibc hands large tensors back to the system, or strands them between small blocks,
# and each training step then faults its memory in afresh. Other C libraries ignore this.
_MALLOC = ("tcache_count=0", "mxfast=0", "hugetlb=1", "mmap_max=0", "trim_threshold=1073741824")
JOB_ENVIRONMENT = {
    "GLIBC_TUNABLES": ":".join(f"glibc.malloc.{option}" for option in _MALLOC),
    "POLARS_MAX_THREADS": "1",
}


@cache
def gpus_per_job(device: str) -> int:
    """Return 0 on the CPU, or `--resources gpu=1` would run CPU jobs one at a time."""
    if device != "auto":
        return int(device == "cuda")
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1") or not shutil.which("nvidia-smi"):
        return 0
    return int(b"GPU" in subprocess.run(["nvidia-smi", "-L"], capture_output=True).stdout[:3])


def check_extras(settings: Settings, targets: Collection[str]) -> None:
    """Stop before any job if a target lacks its packages."""
    if "attribution" in targets:
        require_extra("attribution", "The target `attribution`")
    for name in settings.comparison.methods if "comparison" in targets else ():
        if extra := METHODS[name].extra:
            require_extra(extra, f"{METHODS[name].title}, which `comparison.methods` lists,")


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
    return lock
