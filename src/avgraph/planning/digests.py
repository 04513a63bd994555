"""Digests of code and corpora, by which the ledger sees that they have changed."""

import ast
import json
from collections.abc import Callable, Iterable
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from avgraph.base.cache import cached
from avgraph.base.errors import AvgraphError
from avgraph.base.files import digest, file_sha256, write_text
from avgraph.base.own_code import find_source, is_own_code, source_of
from avgraph.corpus.folders import may_hold_texts
from avgraph.corpus.layouts import LAYOUTS, is_table
from avgraph.text.files import files_below

PACKAGE = Path(__file__).parents[1]
_OUTPUTS = (
    "corpus splits tokens graphs runs model comparison parses attribution tables figures sections "
    "logs leaderboard exports languages presidents provenance retired sequence"
).split()
SLOW_BYTES = 16 << 20
NUMBER_CURE = "A name such as 2024_01 is read as a number. Write it as a path: {}=./2024_01"
# What a module loads by name, and no import shows.
_ALSO_LOADS = {
    PACKAGE / "text/reading.py": "formats/*.py",
    PACKAGE / "models/builtin/__init__.py": "*/model.json",
    PACKAGE / "models/portable.py": "builtin/[kp]*.json",
    PACKAGE / "models/sequence.py": "builtin/sequence.json",
    PACKAGE / "models/grouping.py": "builtin/grouping.json",
}
_CALIBRATION = ("calibration.py", "decision.py", "likelihood.py", "portable.json")


@cache
def code_digest(script: Path, *modules: str) -> str:
    """Digest a script, some named modules, every avgraph module that they reach, and templates."""
    return digest(*sorted(map(_sha256_once, code_files(script, *modules))))


def code_files(script: Path, *modules: str) -> set[Path]:
    reached = _reached([script, *filter(None, map(_our_source, modules))], _our_imports)
    return {file for module in reached for file in module.parent.glob(f"{module.stem}.*")}


@cache
def front_digest(script: Path, module: str, model: str) -> str:
    """Digest what a verifier's measures rest on: its code, and its models less their backends."""
    files = code_files(script, module) | {Path(model).expanduser() / "model.json"}
    parts = []
    for file in filter(Path.exists, files):
        if file.name == "model.json":
            saved = json.loads(file.read_bytes())
            front = saved.get("verifier", {}) | dict.fromkeys(("backend", "record", "settings"))
            parts.append(digest(json.dumps(front), saved["weights_sha256"]))
        elif file.name not in _CALIBRATION:
            parts.append(_sha256_once(file))
    return digest(*sorted(parts))


def own_code_digest(name: str) -> str:
    """Digest a user's `module:Class`, with their modules that it imports. Other names have none."""
    if not is_own_code(name):
        return ""
    source = source_of(name)
    depth = name.partition(":")[0].count(".") + (source.name == "__init__.py")
    root = source.parents[depth]

    def imports(module: Path) -> list[Path]:
        package = ".".join(module.parent.relative_to(root).parts)
        found = (find_source(name, [str(root)]) for name in _imported_names(module, package))
        return [file for file in found if file and file.suffix == ".py"]

    is_installed = root.name in ("site-packages", "dist-packages")
    files = [source] if is_installed else _reached([source], imports)
    return digest(*sorted(map(file_sha256, files)))


def _reached(first: Iterable[Path], imports: Callable[[Path], list[Path]]) -> set[Path]:
    reached: set[Path] = set()
    waiting = list(first)
    while waiting:
        if (module := waiting.pop()) not in reached:
            reached.add(module)
            waiting += imports(module) if module.suffix == ".py" else []
    return reached


def _imported_names(module: Path, package: str = "") -> set[str]:
    """Return every dotted name that a module's imports may load, with the packages above each."""
    try:
        tree = ast.parse(module.read_bytes())
    except SyntaxError as error:
        raise AvgraphError(f"{module}, line {error.lineno}: {error.msg}.") from None
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{base}.{alias.name}" for alias in node.names]
    return {name.rsplit(".", up)[0] for name in names for up in range(name.count(".") + 1)}


@cache
def _our_imports(module: Path) -> list[Path]:
    loaded = module.parent.glob(_ALSO_LOADS[module]) if module in _ALSO_LOADS else ()
    return [*filter(None, map(_our_source, _imported_names(module))), *loaded]


@cache
def _our_source(name: str) -> Path | None:
    """The package's own `__init__` is left out, since it names every public class."""
    if not name.startswith("avgraph."):
        return None
    path = PACKAGE.joinpath(*name.split(".")[1:])
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)


_sha256_once = cache(file_sha256)


class Survey(NamedTuple):
    digest: str = ""  # of the files' names and contents, so that any edit is a change
    size: int = 0  # in bytes


@cache
def survey(key: str, corpus: str | None, results_dir: str) -> Survey:
    if corpus in (None, "presidents"):
        return Survey(corpus or "")
    path = Path(str(corpus)).expanduser()
    if not path.exists():
        raise AvgraphError(f"Setting `{key}`: {corpus} does not exist. {_cure(key, str(corpus))}")
    real = path.resolve()
    results = Path(results_dir).expanduser().resolve()
    if results.is_relative_to(real) or any(real.is_relative_to(results / o) for o in _OUTPUTS):
        raise AvgraphError(
            f"Settings `{key}` and `results_dir` overlap, so a run would write into {corpus}. "
            "Set another `results_dir`."
        )
    if path.is_dir():
        return _survey(path, [f for f in files_below(path) if may_hold_texts(f) or is_table(f)])
    return _survey(path.parent, [path, *sorted(path.parent.glob("*truth.jsonl"))])


def _cure(key: str, corpus: str) -> str:
    if corpus.replace(".", "").isdigit():
        return NUMBER_CURE.format(key)
    if not corpus.isprintable():
        return "In double quotes, YAML reads \\t and \\n as escapes. Use single quotes."
    return LAYOUTS


def folder_digest(name: str) -> str:
    """Digest all of a folder. Anything else, such as a model from the hub, is known by its name."""
    folder = Path(name).expanduser()
    return _survey(folder, files_below(folder)).digest if folder.is_dir() else name


def _survey(root: Path, files: Iterable[Path]) -> Survey:
    sizes = {file: file.stat().st_size for file in files if file.is_file()}
    parts = [f"{file.relative_to(root).as_posix()} {_sha256(file)}" for file in sizes]
    return Survey(digest(*parts), sum(sizes.values()))


def _sha256(file: Path) -> str:
    """Hash a large file once, and not at each start of Snakemake and of each cluster job."""
    if (state := file.stat()).st_size < SLOW_BYTES:
        return file_sha256(file)
    key = digest(f"{file.resolve()} {state.st_size} {state.st_mtime_ns} {state.st_ctime_ns}")
    entry = cached(f"sha256-{key}", lambda folder: write_text(folder / "sum", file_sha256(file)))
    return (entry / "sum").read_text()
