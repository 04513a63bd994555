"""What earlier releases stored: their configs, and their results folders, which had no ledger."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from avgraph.planning.ledger import Ledger
from avgraph.planning.records import FileState, Record, relative

log = logging.getLogger(__name__)
_TABLES = (
    "table[1-4] cells benchmark comparison comparison_differences comparison_by_types "
    "comparison_by_lengths attribution attribution_ablations pos_model"
)
_FIGURES = (
    "graph_short graph_med graph_full losses grid roc comparison_roc reliability tippett "
    "dependency_tree confusion ablations attention"
)
_MODELS = "model exports/* languages/* attribution/model"
_FILES = [
    *"metrics.parquet contrasts.parquet report.html presidents/*.jsonl sections/*.html".split(),
    *(
        f"{folder}/**/*.parquet"
        for folder in "corpus splits tokens graphs runs parses comparison leaderboard".split()
    ),
    *"corpus/notes.json splits/notes.json tokens/classes.json".split(),
    *"runs/*/seed*/settings.json runs/*/seed*/weights.safetensors".split(),
    *"attribution/**/*.parquet attribution/notes.json attribution/model/encoder/*".split(),
    *"attribution/runs/*/seed*/settings.json attribution/tag_models/*/*".split(),
    *(f"tables/{name}.{form}" for name in _TABLES.split() for form in ("csv", "md", "tex")),
    *(f"figures/{name}.{form}" for name in _FIGURES.split() for form in ("png", "pdf")),
    *(f"{f}/{name}" for f in _MODELS.split() for name in ("model.json", "weights.safetensors")),
]


def migrated_config(config: dict[str, Any]) -> dict[str, Any]:
    """Return a config of any release as today's."""
    grid = config.get("grid")
    if isinstance(grid, dict) and "share_process" in grid:  # each run is now a job of its own
        config = config | {"grid": {key: x for key, x in grid.items() if key != "share_process"}}
    return config


def adopt_earlier_results(ledger: Ledger) -> None:
    """Enter an earlier release's files in the ledger, as the work of unknown code."""
    if ledger.records:
        return
    files = list(_earlier_files(ledger.results))
    has_tables = any(file.suffix == ".parquet" for file in files)
    if not has_tables and not (ledger.results / "logs/train_languages.log").exists():
        return
    log.warning("Note: an earlier avgraph wrote %s, so its stages run again.", ledger.results)
    jobs: dict[str, dict[str, FileState]] = defaultdict(dict)
    for file in files:
        path = relative(file, ledger.results)
        run = Path(path).parent.as_posix().removeprefix("runs/")
        job = f"train_cell/{run}" if path.startswith("runs/") else "earlier_release"
        jobs[job][path] = FileState.of(file)
    for job, outputs in jobs.items():
        rule = job.partition("/")[0]
        ledger.write(job, Record(settings={}, code="", rule=rule, inputs=[], outputs=outputs))


def _earlier_files(results: Path) -> Iterator[Path]:
    for pattern in _FILES:
        yield from filter(_bears_our_mark, filter(Path.is_file, results.glob(pattern)))


def _bears_our_mark(file: Path) -> bool:
    """Only some formats have a mark. Any other file is known by its name."""
    import pyarrow.parquet as pq

    if file.name in ("report.html", "model.json"):
        return b"avgraph" in file.read_bytes()
    if file.suffix != ".parquet":
        return True
    try:
        return b"avgraph_format" in (pq.read_schema(file).metadata or {})
    except (OSError, ValueError):
        return False
