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


def find_source(module: str, places: list[str]) -> Path | None:
    """Return a module's file without running it."""
    origin = None
    for part in module.split("."):
        found = PathFinder.find_spec(part, places)
        origin = found.origin if found else None
        places = [str(Path(place, part)) for place in places]
    return Path(origin) if origin else None


def source_of(name: str) -> Path:
    """The working folder is searched first."""
    source = find_source(name.partition(":")[0], [os.getcwd(), *sys.path])
    if not source:
        raise AvgraphError(f"There is no module for {name}. Put it in the working folder.")
    return source


def load_class(name: str) -> Any:
    module, _, attribute = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        return getattr(import_module(module), attribute)
    except (ImportError, AttributeError) as error:
        raise AvgraphError(f"Could not import {name}: {error}.") from error
