"""Run a reader in a process of its own, which has only so much time and memory.

A small file can unpack to any size, or take a parser any time, and C code cannot be interrupted.
Run as a program, this module reads a file on standard input and prints the outcome as JSON.
"""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable
from importlib import import_module

from avgraph.base.errors import AvgraphError, Refusal
from avgraph.text.cleaning import clean_text
from avgraph.text.prose import Cut, Prose

MOST_SECONDS = 45
MOST_MEMORY = 850_000_000  # with the caller's own copy of the file
# Up to these a file is not worth a process. Word's styles alone may unpack to most of the second.
LIGHT_BYTES, LIGHT_UNPACKED = 300_000, 1_000_000
_NOT_MARKUP = re.compile(r"\.(png|jpe?g|gif|tiff?|[ew]mf|bmp|[ot]tf|odttf|woff2?)$", re.IGNORECASE)


def reader_named(name: str) -> Callable[[bytes, object], Prose]:
    module, function = name.split(":")
    return getattr(import_module(f"avgraph.text.formats.{module}"), function)


def is_heavy(data: bytes) -> bool:
    if not data.startswith(b"PK"):
        return len(data) > LIGHT_BYTES
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    return sum(x.file_size for x in members if not _NOT_MARKUP.search(x.filename)) > LIGHT_UNPACKED


def read_confined(reader: str, data: bytes, where: str) -> Prose:
    order = json.dumps([reader, len(data), MOST_MEMORY - len(data), where])
    command = [sys.executable, "-P", "-m", __name__, order]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, env=environment, timeout=MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise _too_heavy() from None
    if done.returncode not in (0, 1) or b"MemoryError" in done.stderr:  # 1 is any exception
        raise _too_heavy()
    if done.returncode:
        raise ValueError(done.stderr.decode(errors="replace"))
    outcome = json.loads(done.stdout)
    if "error" in outcome:
        raise (Refusal if outcome["is_refusal"] else AvgraphError)(outcome["error"])
    return Prose(outcome["text"], map(Cut._make, outcome["cuts"]), outcome["notes"])


def _too_heavy() -> Refusal:
    return Refusal(
        f"could not be read within the limits of {MOST_SECONDS} seconds and "
        f"{MOST_MEMORY // 10**6} MB of memory. Save its text as .txt."
    )


def _main(reader: str, size: int, memory: int, where: str) -> None:
    if sys.platform == "linux":  # the others have no such limit
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
        memory = memory if ceiling == resource.RLIM_INFINITY else min(memory, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    try:
        prose = reader_named(reader)(sys.stdin.buffer.read(size), where)
        clean_text(prose, where)  # holds it to the limit
        print(json.dumps({"text": prose, "cuts": prose.cuts, "notes": prose.notes}))
    except AvgraphError as error:
        print(json.dumps({"error": str(error), "is_refusal": isinstance(error, Refusal)}))


if __name__ == "__main__":
    _main(*json.loads(sys.argv[1]))
