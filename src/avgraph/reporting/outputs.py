"""The kinds of file that commands write. An output may replace only a file of its own kind.

A kind is told by its content, which a copy keeps, and which earlier releases wrote too.
"""

import re
import struct
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import filterfalse, product
from pathlib import Path

from avgraph.base.errors import AvgraphError
from avgraph.corpus.folders import is_own_output
from avgraph.text.files import files_below

Kind = Mapping[str, Callable[[Path], bool]]  # for each suffix, whether avgraph wrote a file

SCREEN_COLUMNS = ("author", "file", "verdict", "log10_lr", "probability", "better_fit", "warnings")
_OPENING = 4000  # bytes
_GRAPH_PIXELS = ((1920, 1800), (3300, 2700))


def check_output(path: Path, kind: Kind) -> None:
    """Refuse a name that does not fit the format, or that someone else's file has."""
    is_ours = kind.get(path.suffix.lower())
    if is_ours is None:
        raise AvgraphError(f"{path}: this output must end in {' or '.join(kind)}.")
    check_folder(path.parent)
    if not path.exists():
        return
    if not path.is_file() or (path.stat().st_size and not is_ours(path)):
        raise AvgraphError(
            f"{path} exists, and is not an earlier output of this kind, so it was kept. "
            "Choose another output, or remove it."
        )


def check_folder(folder: Path) -> None:
    for path in (folder, *folder.parents):
        if path.exists() and not path.is_dir():
            raise AvgraphError(f"{path} is a file, but the output needs a folder there.")


def protect(inputs: Iterable[Path | None], *outputs: Path | None) -> None:
    """Refuse to write over an input, by whatever name or link it is reached.

    In a folder, the inputs are the files that would be read. A page that avgraph wrote is none.
    """
    existing = [output for output in outputs if output and output.is_file()]
    for given in filter(None, inputs) if existing else ():
        below = files_below(given) if given.is_dir() else []
        for path, output in product([given, *filterfalse(is_own_output, below)], existing):
            if path.exists() and output.samefile(path):
                raise AvgraphError(f"{output} is also an input. Choose another output.")


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_OPENING)


def _opens_with(pattern: str, path: Path) -> bool:
    return bool(re.match(pattern.encode(), _opening(path), re.DOTALL))


def _consists_of(pattern: str, path: Path) -> bool:
    return bool(re.fullmatch(pattern.encode(), path.read_bytes()))


def _is_table_of(columns: Iterable[str], path: Path) -> bool:
    from avgraph.corpus.vector_table import own_columns

    return own_columns(path) == list(columns)


def _is_network_of(attributes: set[bytes], path: Path) -> bool:
    declared = set(re.findall(rb'attr\.name="([^"]*)"', _opening(path)))
    return declared | {b"weight"} == attributes  # a graph without edges declares no weight


def _is_png_plot(path: Path) -> bool:
    return _opens_with(r".PNG.*Software\0Matplotlib", path)


def _is_png_graph(path: Path) -> bool:
    return _is_png_plot(path) and struct.unpack_from(">II", _opening(path), 16) in _GRAPH_PIXELS


def _is_undated_plot(date_mark: bytes, path: Path) -> bool:
    """Matplotlib dates a PDF or an SVG unless told not to, as it is here."""
    data = path.read_bytes()
    return b"Matplotlib v" in data and date_mark not in data


_is_page = partial(_opens_with, '.*<meta name="generator" content="avgraph">')
_is_pdf_plot = partial(_is_undated_plot, b"/CreationDate")
_ID = r'\{"id": "(?:[^"\\]|\\.)*", '

PAGE: Kind = {".html": _is_page, ".htm": _is_page}
RECORD: Kind = {".json": partial(_opens_with, r'\{\s*"avgraph_record": ')}
VECTORS: Kind = {".parquet": partial(_is_table_of, ("doc_id", "vector", "origin"))}
SCREEN_TABLE: Kind = {
    ".csv": partial(_opens_with, ",".join(SCREEN_COLUMNS) + "\n"),
    ".tsv": partial(_opens_with, "\t".join(SCREEN_COLUMNS) + "\n"),
    ".parquet": partial(_is_table_of, SCREEN_COLUMNS),
}
GRAPH: Kind = {
    ".png": _is_png_graph,
    ".svg": partial(_is_undated_plot, b"<dc:date>"),
    ".pdf": _is_pdf_plot,
    ".graphml": partial(_is_network_of, {b"kind", b"word", b"tag", b"count", b"weight"}),
}
ANSWERS: Kind = {
    ".jsonl": partial(_consists_of, rf'(?:{_ID}"value": [-\d.e]+\}}\n)*'),
    ".txt": partial(_consists_of, r"(?:.+ [01]\.\d{6}\n)*"),
}
WARNINGS: Kind = {".jsonl": partial(_opens_with, rf'{_ID}"warnings": \[')}
SOLUTION: Kind = {".json": partial(_consists_of, r'\{\n  "changes": \[[\s01,]*\]\n\}\n')}
EVALUATION: Kind = {
    ".json": partial(_opens_with, r'\{\n  "(?:F1": [\d.]+,\n  "auc|[^"]*f1_score)": '),
    ".prototext": partial(_opens_with, r'measure \{\n key: "(?:auc|[^"]*f1_score)"\n'),
}
_NETWORK = {b"label", b"cluster", b"weight"}
_has_trees = partial(_is_network_of, _NETWORK | {b"author"})
_GROUPING: Kind = {
    ".graphml": lambda path: _has_trees(path) or _is_network_of(_NETWORK, path),
    ".csv": partial(_opens_with, "file,"),
    ".png": _is_png_plot,
    ".pdf": _is_pdf_plot,
    ".nwk": partial(_consists_of, r"\(.*\);\r?\n"),
}
# Earlier releases wrote none of these, and their networks name no authors.
_TREE_FILES = ("tree.nwk", "consensus.nwk", "consensus.png", "consensus.pdf")
GROUPING_FILES = (
    "network.graphml",
    "clusters.csv",
    "distances.csv",
    "dendrogram.png",
    "dendrogram.pdf",
    "map.png",
    "map.pdf",
    *_TREE_FILES,
)


def check_grouping(folder: Path) -> None:
    """Anyone's tables and plots look much like these, so the network must vouch for them."""
    network = folder / "network.graphml"
    strangers: Kind = dict.fromkeys(_GROUPING, lambda _: False)
    for name in GROUPING_FILES:
        is_vouched = network.exists() and (name not in _TREE_FILES or _has_trees(network))
        check_output(folder / name, _GROUPING if is_vouched else strangers)
