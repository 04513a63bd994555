"""A user's class, which their settings name as `module:Class`."""

import os
import re
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from avgraph.base.errors import AvgraphError


def is_own_code(name: str) -> bool:
    return bool(re.fullmatch(r"\w+(\.\w+)*:\w+", name))


def source_of(name: str) -> Path:
    """Return the module's file without running it. The working folder is searched first."""
    places, origin = [os.getcwd(), *sys.path], None
    for part in name.partition(":")[0].split("."):
        found = PathFinder.find_spec(part, places)
        origin = found.origin if found else None
        places = [str(Path(place, part)) for place in places]
    if not origin:
        raise AvgraphError(f"There is no module for {name}. Put it in the working folder.")
    return Path(origin)


def load_class(name: str) -> Any:
    module, _, attribute = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        return getattr(import_module(module), attribute)
    except (ImportError, AttributeError) as error:
        raise AvgraphError(f"Could not import {name}: {error}.") from error
