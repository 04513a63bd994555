"""What was fitted along with the built-in English model, and serves any encoder."""

from functools import cache
from pathlib import Path

from avgraph.encoders.kind_space import KindSpace
from avgraph.evidence.decision import Backend

FOLDER = Path(__file__).parent / "builtin"


@cache
def portable_backend() -> Backend:
    """Its measures are all relative ones, so it scores only with reference texts."""
    return Backend.model_validate_json((FOLDER / "portable.json").read_bytes())


def english_kind_space() -> KindSpace:
    return KindSpace.model_validate_json((FOLDER / "kinds.json").read_bytes())
