"""The ledger's two points of contact with Snakemake: before it plans, and before it starts."""

import os
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from avgraph.base.errors import AvgraphError, describe
from avgraph.planning.ledger import Ledger
from avgraph.planning.migration import adopt_earlier_results
from avgraph.planning.records import Order, relative

# A job that is due gets this as an input, which is newer than any output.
CHANGED = Path(".snakemake", "settings-or-code-changed")
AFRESH = "AVGRAPH_AFRESH"  # set for jobs that must train even if they have the weights


@contextmanager
def checking() -> Iterator[None]:
    """Stop at any fault. Snakemake would pass over a rule that raises, and take its old outputs."""
    try:
        yield
    except (AvgraphError, OSError) as error:
        sys.exit(f"Error: {describe(error)}")
    except Exception:
        sys.exit(traceback.format_exc())


def job_name(log: str, results: Path) -> str:
    return relative(log, results / "logs").removesuffix(".log")


def inputs_of(files: Iterable[str], results: Path) -> list[str]:
    return [relative(file, results) for file in files if Path(file) != CHANGED]


def watch(rule: Any, ledger: Ledger) -> None:
    """Make a rule's jobs run whenever the ledger finds them due."""
    if "order" not in dict(rule.params.items()):  # a target
        return
    asking = False  # for the rule's own inputs, of which this function is now one

    @checking()
    def changed(wildcards: Any) -> list[str]:
        nonlocal asking
        if asking:
            return []
        asking = True
        try:
            inputs = rule.expand_input(dict(wildcards.items()))[0]
        finally:
            asking = False
        job = job_name(rule.log[0].apply_wildcards(wildcards), ledger.results)
        order = Order.model_validate_json(rule.params.order(wildcards))
        is_due = ledger.is_due(job, order, inputs_of(inputs, ledger.results))
        return [_new_file()] if is_due else []

    rule.set_input(changed)


@cache
def _new_file() -> str:
    CHANGED.parent.mkdir(exist_ok=True)
    CHANGED.write_text(str(time.time_ns()))  # Snakemake ignores a new time on the same content
    soon = time.time_ns() + 10**7  # past the times just restored, on a coarse clock too
    os.utime(CHANGED, ns=(soon, soon))
    return str(CHANGED)


def prepare_results(workflow: Any, results: Path) -> None:
    """Check that the run will destroy nothing, and retire what its settings have replaced."""
    ledger = Ledger(results)
    adopt_earlier_results(ledger)
    jobs = {job_name(job.log[0], results): job for job in workflow.dag.jobs if job.log}
    to_run = {name: job for name, job in jobs.items() if workflow.dag.needrun(job)}
    orders = {name: Order.model_validate_json(job.params.order) for name, job in to_run.items()}
    outputs = [relative(file, results) for job in to_run.values() for file in job.output]
    for order in orders.values():
        outputs += order.weights + order.model
    ledger.make_room(outputs)

    rules = {job.rule.name for job in jobs.values()}
    staying = [record for name, record in ledger.records.items() if name not in to_run]
    needed = {path for record in staying for path in record.inputs}
    for name, record in list(ledger.records.items()):
        dropped = name not in jobs and record.rule in rules and needed.isdisjoint(record.outputs)
        retrained = name in orders and orders[name].weights and not record.same_work(orders[name])
        if dropped or retrained:
            ledger.retire(name)
    if workflow.dag_settings.forceall or workflow.dag_settings.forcerun:
        os.environ[AFRESH] = "1"
