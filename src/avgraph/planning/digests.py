"""Digests of code and corpora, through which Snakemake sees that they have changed."""

import ast
import hashlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from avgraph.base.errors import AvgraphError
from avgraph.base.files import file_sha256
from avgraph.corpus.folders import files_below, is_text
from avgraph.corpus.layouts import LAYOUTS, is_table

PACKAGE = Path(__file__).parents[1]
_OUTPUTS = (
    *("corpus", "splits", "tokens", "graphs", "runs", "model", "comparison", "parses"),
    *("attribution", "tables", "figures", "sections", "logs"),
)


def code_digest(script: Path, *modules: str) -> str:
    """Digest a script, some named modules, every avgraph module that they reach, and templates."""
    reached, waiting = set(), [script, *_files(modules)]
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
    return _files(names)


def _files(names: Iterable[str]) -> list[Path]:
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
