"""Which convolutions exist, found without the seconds that importing PyG takes."""

import difflib
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from avgraph.base.own_code import is_own_code

PAPERS_CONVOLUTIONS = ("LEConv", "GraphConv", "TAGConv")
UNWEIGHTED = "{} takes no edge weights, so it sees only which edges exist."


@cache
def pyg_convolutions() -> list[str]:
    package = find_spec("torch_geometric")
    if package is None or package.origin is None:
        return list(PAPERS_CONVOLUTIONS)
    source = Path(package.origin).with_name("nn") / "conv" / "__init__.py"
    listed = source.read_text().partition("__all__")[2].partition("]")[0]
    return [name for name in re.findall(r"\w+", listed) if name != "MessagePassing"]


def checked_convolution(name: str) -> str:
    if is_own_code(name) or name in pyg_convolutions():
        return name
    near = difflib.get_close_matches(f"{name}Conv", pyg_convolutions(), n=1)
    hint = f", such as {near[0]}" if near else ""
    raise ValueError(f"name a convolution of PyG{hint}, or your own as module:Class")
