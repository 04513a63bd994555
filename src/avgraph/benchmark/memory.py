"""A verifier's measures of each case, kept so that a new calibration need not read the texts."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from avgraph.base.files import digest, write_json


class Memory:
    def __init__(self, file: Path | None = None, front: str = "") -> None:
        """`front` is a digest of the code and models that measure, less their calibration."""
        self._file, self._front = file, front
        self._old = json.loads(file.read_bytes()) if file and file.exists() else {}
        self._used: dict[str, Any] = {}

    def recall(self, texts: list[str], measure: Callable[[], Any]) -> Any:
        key = digest(self._front, *map(digest, texts))
        self._used[key] = self._old[key] if key in self._old else measure()
        return self._used[key]

    def save(self) -> None:
        if self._file and self._used:
            write_json(self._file, self._used)
