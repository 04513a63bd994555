"""The part of a backend that serves any encoder, since its measures are all relative ones."""

from functools import cache
from pathlib import Path

from avgraph.evidence.decision import Backend

FILE = Path(__file__).parent / "builtin" / "portable.json"


@cache
def portable_backend() -> Backend:
    """It scores only with reference texts. It was fitted along with the built-in English model."""
    return Backend.model_validate_json(FILE.read_bytes())
