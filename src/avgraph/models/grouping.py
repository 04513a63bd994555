"""The numbers by which `cluster` weighs likeness and cuts a tree, with any model or with none."""

from functools import cache
from pathlib import Path

from avgraph.evidence.grouping import Grouping

FILE = Path(__file__).parent / "builtin" / "grouping.json"


@cache
def builtin_grouping() -> Grouping:
    return Grouping.model_validate_json(FILE.read_bytes())
