"""The calibration of `segment`. It was fitted with the built-in models, and serves all."""

from functools import cache
from pathlib import Path

from avgraph.evidence.sequence import SequenceModel

FILE = Path(__file__).parent / "builtin" / "sequence.json"


@cache
def sequence_model() -> SequenceModel:
    return SequenceModel.model_validate_json(FILE.read_bytes())
