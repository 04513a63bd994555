"""What every script does first: start the log, and open its files and settings."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from avgraph.base.errors import AvgraphError, describe
from avgraph.base.files import write_json
from avgraph.base.orphans import end_with_the_run
from avgraph.base.shards import Shard

log = logging.getLogger("avgraph")


@contextmanager
def job(snakemake: Any) -> Iterator[tuple[SimpleNamespace, dict[str, Any]]]:
    """Yield the named inputs and outputs as paths, and the settings that the rule declares."""
    end_with_the_run()
    screen = logging.StreamHandler()
    screen.setLevel(logging.WARNING)
    log.setLevel(logging.INFO)
    log.addHandler(screen)
    log.addHandler(logging.FileHandler(snakemake.log[0], "w", "utf-8", errors="backslashreplace"))
    files = {
        name: Path(value) if isinstance(value, str) else list(map(Path, value))
        for name, value in [*snakemake.input.items(), *snakemake.output.items()]
    }
    try:
        yield SimpleNamespace(**files), json.loads(snakemake.params.settings)
    except (AvgraphError, OSError) as error:
        log.error("Error: %s", describe(error))
        sys.exit(1)


def shard_of(snakemake: Any, settings: dict[str, Any]) -> Shard:
    return Shard(int(snakemake.wildcards.get("shard", 0)), settings["shards"])


def tell(notes: list[str], path: Path) -> None:
    """Show notes now, and keep them for the report."""
    for note in notes:
        log.warning("Note: %s", note)
    write_json(path, notes)
