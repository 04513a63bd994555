"""A saved model is a folder: model.json, and arrays in safetensors. Opening it runs no code."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from avgraph import __version__
from avgraph.base.errors import AvgraphError
from avgraph.base.files import write_json
from avgraph.models.migrate import migrated

FORMAT = 3
_MADE_BY = {
    "verifier": "`avgraph run model`",
    "siamese": "`avgraph run model --config model=siamese`",
    "attribution": "`avgraph run attribution`",
}

Arrays = dict[str, np.ndarray]


def save_model(folder: Path, kind: str, fields: Mapping[str, Any], arrays: Arrays) -> None:
    """Fill a folder. The caller makes its appearance atomic."""
    weights = save({name: np.array(array, order="C") for name, array in arrays.items()})
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "weights.safetensors").write_bytes(weights)
    header = {"format": FORMAT, "kind": kind, "avgraph": __version__}
    checksum = {"weights_sha256": hashlib.sha256(weights).hexdigest()}
    contents = json.loads(json.dumps(header | checksum | dict(fields)))
    write_json(folder / "model.json", contents | {"sha256": _checksum(contents)})


def _checksum(fields: Mapping[str, Any]) -> str:
    contents = {key: value for key, value in fields.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


def model_kind(folder: Path, *accepted: str) -> str:
    """Return the kind of a model, which must be one of those accepted."""
    if not (folder / "model.json").is_file():
        other_way = " `--model builtin` needs no training." if "verifier" in accepted else ""
        raise AvgraphError(
            f"There is no model in {folder}. Make one with {_MADE_BY[accepted[0]]}, "
            f"or name its folder with --model.{other_way}"
        )
    with _blaming(folder):
        fields = json.loads((folder / "model.json").read_bytes())
        if fields["format"] > FORMAT:
            raise AvgraphError(
                f"The model in {folder} has format {fields['format']}, but this avgraph reads up "
                f"to {FORMAT}. Install a newer avgraph."
            )
        if fields["kind"] not in accepted:
            raise AvgraphError(
                f"{folder} holds a model made by {_MADE_BY[fields['kind']]}, "
                f"but this needs one made by {_MADE_BY[accepted[0]]}."
            )
        return str(fields["kind"])


@contextmanager
def opening(folder: Path, kind: str) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """Yield the fields and arrays. Whatever fails while they are assembled is the model's fault."""
    model_kind(folder, kind)
    with _blaming(folder):
        fields = json.loads((folder / "model.json").read_bytes())
        if fields["format"] == FORMAT and fields["sha256"] != _checksum(fields):
            raise ValueError("model.json does not match its checksum")
        weights = (folder / "weights.safetensors").read_bytes()
        if hashlib.sha256(weights).hexdigest() != fields["weights_sha256"]:
            raise ValueError("its weights do not match their checksum")
        arrays = {
            name: array.astype(np.float32) if array.dtype == np.float16 else array
            for name, array in load(weights).items()
        }
        if not all(np.abs(array).max(initial=0) < 1e9 for array in arrays.values()):
            raise ValueError("some weights are not sound numbers")
        yield migrated(fields, arrays)


def named(arrays: Arrays, prefix: str) -> Arrays:
    """Return the arrays whose names start with `prefix`, without it."""
    return {key.removeprefix(prefix): a for key, a in arrays.items() if key.startswith(prefix)}


@contextmanager
def _blaming(folder: Path) -> Iterator[None]:
    try:
        yield
    except (
        *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError),
        *(SafetensorError, FileNotFoundError),
    ) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).split("\n")[0]
        raise AvgraphError(
            f"The model in {folder} is damaged ({cause[:120]}). Copy it again, or train it again."
        ) from error
