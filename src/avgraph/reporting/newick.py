"""Trees in the Newick format, which R's ape, FigTree and iTOL read."""

import re
from collections.abc import Sequence

from avgraph.evidence.trees import Tree


def newick(tree: Tree, names: Sequence[str], with_lengths: bool) -> str:
    """A branch's label is its support, in percent."""
    heights = tree.heights()
    written = dict(enumerate(map(_quoted, names)))
    for number, branch in tree.numbered():
        parts = [
            written.pop(part) + f":{max(branch.height - heights[part], 0):.6f}" * with_lengths
            for part in branch.parts
        ]
        support = "" if branch.support is None else f"{100 * branch.support:.0f}"
        written[number] = f"({','.join(parts)}){support}"
    return written.popitem()[1] + ";\n"


def _quoted(name: str) -> str:
    line = "".join(c if c.isprintable() else " " for c in name)
    return line if re.fullmatch(r"[\w./-]+", line) else "'" + line.replace("'", "''") + "'"
