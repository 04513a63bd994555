"""What every script does first and last: open its log, files and settings, and enter the ledger."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from avgraph.base.errors import AvgraphError, describe
from avgraph.base.files import digest, write_json, write_text
from avgraph.base.orphans import end_with_the_run
from avgraph.base.shards import Shard
from avgraph.planning.ledger import Ledger, claim
from avgraph.planning.records import Order, relative
from avgraph.planning.reruns import inputs_of, job_name

log = logging.getLogger("avgraph")


@contextmanager
def job(snakemake: Any) -> Iterator[tuple[SimpleNamespace, dict[str, Any]]]:
    """Yield the named inputs and outputs as paths, and the settings that the rule declares.

    The paths also have `results`, and `model` for the folder of a job's model. The settings also
    have their own `digest`, which covers the code too.
    """
    end_with_the_run()
    _start_log(snakemake.log[0])
    order = Order.model_validate_json(snakemake.params.order)
    results = Path(order.context["results"])
    files = {
        name: Path(value) if isinstance(value, str) else list(map(Path, value))
        for name, value in [*snakemake.input.items(), *snakemake.output.items()]
    }
    files["results"] = results
    if order.model:
        files["model"] = (results / order.model[0]).parent
    work = {"digest": digest(order.model_dump_json(include={"settings", "code"}))}
    name = job_name(snakemake.log[0], results)
    outputs = [relative(file, results) for file in snakemake.output]
    try:
        with claim(results, name, [*outputs, *order.weights, *order.model]):
            yield SimpleNamespace(**files), order.settings | order.context | work
            if "done" in files:
                write_text(files["done"], "")
            inputs = inputs_of(snakemake.input, results)
            Ledger(results).finish(name, snakemake.rule, order, inputs, outputs)
    except (AvgraphError, OSError) as error:
        log.error("Error: %s", describe(error))
        sys.exit(1)


def _start_log(path: str) -> None:
    screen = logging.StreamHandler()
    screen.setLevel(logging.WARNING)
    log.setLevel(logging.INFO)
    log.addHandler(screen)
    log.addHandler(logging.FileHandler(path, "w", "utf-8", errors="backslashreplace"))


def shard_of(snakemake: Any, settings: dict[str, Any]) -> Shard:
    return Shard(int(snakemake.wildcards.get("shard", 0)), settings["shards"])


def tell(notes: list[str], path: Path) -> None:
    """Show notes now, and keep them for the report."""
    for note in notes:
        log.warning("Note: %s", note)
    write_json(path, notes)
