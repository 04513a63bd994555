"""Digests of code and corpora, through which Snakemake sees that they have changed."""

import ast
import hashlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from avgraph.base.cache import cached
from avgraph.base.errors import AvgraphError
from avgraph.base.files import file_sha256, write_text
from avgraph.base.own_code import is_own_code, source_of
from avgraph.corpus.folders import files_below, is_mailbox, is_text
from avgraph.corpus.layouts import LAYOUTS, is_table

PACKAGE = Path(__file__).parents[1]
_OUTPUTS = (
    *("corpus", "splits", "tokens", "graphs", "runs", "model", "comparison", "parses"),
    *(
        "attribution",
        "tables",
        "figures",
        "sections",
        "logs",
        "leaderboard",
        "exports",
        "languages",
    ),
)
SLOW_BYTES = 16 << 20
NUMBER_CURE = "A name such as 2024_01 is read as a number. Write it as a path: {}=./2024_01"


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
    # reading.py imports the formats by name, so that a plain file waits for none of them.
    formats = PACKAGE.glob("text/formats/*.py") if "avgraph.text.reading" in names else ()
    return [*_files(names), *formats]


def _files(names: Iterable[str]) -> list[Path]:
    paths = (PACKAGE.joinpath(*name.split(".")[1:]) for name in names if name != "avgraph")
    return [file for path in paths if (file := path.with_suffix(".py")).is_file()]


class Survey(NamedTuple):
    digest: str = ""  # of the files' names and contents, so that any edit is a change
    size: int = 0  # in bytes


def survey(key: str, corpus: str | None, results_dir: str) -> Survey:
    if corpus is None:
        return Survey()
    path = Path(corpus).expanduser()
    if not path.exists():
        cure = NUMBER_CURE.format(key) if corpus.replace(".", "").isdigit() else LAYOUTS
        raise AvgraphError(f"Setting `{key}`: {corpus} does not exist. {cure}")
    real, results = path.resolve(), Path(results_dir).expanduser().resolve()
    if results.is_relative_to(real) or any(real.is_relative_to(results / o) for o in _OUTPUTS):
        raise AvgraphError(
            f"Settings `{key}` and `results_dir` overlap, so a run would write into {corpus}. "
            "Set another `results_dir`."
        )
    if path.is_dir():
        files = [
            file
            for file in files_below(path)
            if is_text(file) or is_table(file) or is_mailbox(file)
        ]
    else:
        files = [path, *sorted(path.parent.glob("*truth.jsonl"))]
    root = path if path.is_dir() else path.parent
    sizes = {file: file.stat().st_size for file in files if file.is_file()}
    parts = [f"{file.relative_to(root)} {_sha256(file)}" for file in sizes]
    return Survey(_digest(parts), sum(sizes.values()))


def _sha256(file: Path) -> str:
    """Hash a large file once, and not at each start of Snakemake and of each cluster job."""
    if (state := file.stat()).st_size < SLOW_BYTES:
        return file_sha256(file)
    key = _digest([f"{file.resolve()} {state.st_size} {state.st_mtime_ns} {state.st_ctime_ns}"])
    entry = cached(f"sha256-{key}", lambda folder: write_text(folder / "sum", file_sha256(file)))
    return (entry / "sum").read_text()


def own_code_digest(name: str) -> str:
    """Digest the module of a user's `module:Class`. Any other name is ours or PyG's."""
    return _digest([file_sha256(source_of(name))]) if is_own_code(name) else ""


def _digest(parts: list[str]) -> str:
    return hashlib.sha256(os.fsencode("\n".join(parts))).hexdigest()[:16]
