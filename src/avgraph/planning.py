"""What the Snakefile needs to know before any job runs. It imports nothing heavy."""

import ast
import hashlib
import os
import shutil
import subprocess
from collections.abc import Collection
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from avgraph.corpus.folders import files_below, is_text
from avgraph.corpus.layouts import LAYOUTS, is_table
from avgraph.errors import AvgraphError
from avgraph.extras import require_extra
from avgraph.files import file_sha256
from avgraph.settings import Settings

PACKAGE = Path(__file__).parent
_OUTPUTS = (
    *("corpus", "splits", "tokens", "graphs", "runs", "model", "comparison", "parses"),
    *("attribution", "tables", "figures", "sections", "logs"),
)

# By default glibc hands large tensors back to the system, or strands them between small blocks,
# and each training step then faults its memory in afresh. Other C libraries ignore this.
_MALLOC = ("tcache_count=0", "mxfast=0", "hugetlb=1", "mmap_max=0", "trim_threshold=1073741824")
JOB_ENVIRONMENT = {
    "GLIBC_TUNABLES": ":".join(f"glibc.malloc.{option}" for option in _MALLOC),
    "POLARS_MAX_THREADS": "1",
}


def code_digest(script: Path) -> str:
    """Digest a script, every avgraph module that it reaches, and their templates."""
    reached, waiting = set(), [script]
    while waiting:
        if (module := waiting.pop()) not in reached:
            reached.add(module)
            waiting += _imported_modules(module)
    files = [file for module in reached for file in module.parent.glob(f"{module.stem}.*")]
    return _digest(sorted(map(file_sha256, files)))


@cache
def _imported_modules(module: Path) -> list[Path]:
    names = [
        name
        for node in ast.walk(ast.parse(module.read_bytes()))
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "avgraph"
        for name in (str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names))
    ]
    paths = (PACKAGE.joinpath(*name.split(".")[1:]) for name in names if name != "avgraph")
    return [file for path in paths if (file := path.with_suffix(".py")).is_file()]


def corpus_digest(key: str, corpus: str | None, results_dir: str) -> str:
    """Digest the names and contents of a corpus's files, so that any edit is a change."""
    if corpus is None:
        return ""
    path = Path(corpus).expanduser()
    if not path.exists():
        raise AvgraphError(f"Setting `{key}`: {corpus} does not exist. {LAYOUTS}")
    real, results = path.resolve(), Path(results_dir).expanduser().resolve()
    if results.is_relative_to(real) or any(real.is_relative_to(results / o) for o in _OUTPUTS):
        raise AvgraphError(
            f"Settings `{key}` and `results_dir` overlap, so a run would write into {corpus}. "
            "Set another `results_dir`."
        )
    if path.is_dir():
        files = [file for file in files_below(path) if is_text(file) or is_table(file)]
    else:
        files = [path, *sorted(path.parent.glob("*truth.jsonl"))]
    root = path if path.is_dir() else path.parent
    return _digest([f"{f.relative_to(root)} {file_sha256(f)}" for f in files if f.is_file()])


def _digest(parts: list[str]) -> str:
    return hashlib.sha256(os.fsencode("\n".join(parts))).hexdigest()[:16]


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
    if "comparison" in targets and "lambdag" in settings.comparison.methods:
        require_extra("comparison", "LambdaG, which `comparison.methods` lists,")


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
