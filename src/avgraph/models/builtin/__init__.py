"""The models that come with avgraph, one for each language. README.md here is their card."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from avgraph.lang.detection import ENGLISH
from avgraph.models.verifier import Model
from avgraph.models.verifier_files import load_verifier

BUILTIN = "builtin"
FOLDERS = {
    file.parent.name: file.parent for file in sorted(Path(__file__).parent.glob("*/model.json"))
}


@cache
def builtin_model(code: str = ENGLISH) -> Model:
    return replace(load_verifier(FOLDERS[code]), is_own=False)
