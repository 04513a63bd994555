"""The model that comes with avgraph. README.md here is its card."""

from functools import cache
from os import PathLike
from pathlib import Path

from avgraph.lang.language import Language
from avgraph.models.verifier import Model
from avgraph.models.verifier_files import load_verifier

FOLDER = Path(__file__).parent / "en"


def find_model(name: str | PathLike[str]) -> Path:
    return FOLDER if name == "builtin" else Path(name)


@cache
def builtin_model() -> Model:
    return load_verifier(FOLDER)


def builtin_language() -> Language:
    """Return English with the model's own word classes, which need no download."""
    return builtin_model().language
