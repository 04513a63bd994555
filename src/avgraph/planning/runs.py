"""The grid's runs: their folders, their settings, and which of them share a process."""

import json
from collections import defaultdict
from pathlib import Path

from avgraph.base.errors import AvgraphError, listing
from avgraph.papers.siamese.settings import Cell, TrainingSettings
from avgraph.planning.digests import own_code_digest
from avgraph.planning.settings import Settings

RUN_FILES = {
    "weights": "weights.safetensors",
    "settings": "settings.json",
    "losses": "losses.parquet",
    "predictions": "predictions.parquet",
}


class RunPlan:
    def __init__(self, settings: Settings, results: str) -> None:
        self.settings, self.results = settings, results
        records = Path(results).glob("runs/*/seed*/settings.json")
        trained = [_training_of(file) for file in records if "+" not in file.parts[-3]]
        self.variants = settings.training.variants(trained)
        self.cells = [cell.name + end for cell in settings.grid.cells() for end in self.variants]
        for cell in settings.grid.cells():
            own_code_digest(cell.convolution)  # fails now if the module is missing

    def folders(self, *cells: str) -> list[str]:
        """Return the run folders of these cells, or else of all."""
        seeds = range(self.settings.seed, self.settings.seed + self.settings.grid.seeds)
        return [
            f"{self.results}/runs/{c}/seed{seed}" for c in cells or self.cells for seed in seeds
        ]

    def params(self, cell: str) -> str:
        """Return, as JSON, all that a run depends on but for its folder's name."""
        architecture = Cell.named(cell)
        ending = cell.removeprefix(architecture.name)
        training = self.variants.get(ending) or self.settings.training.first(ending)
        own_code = own_code_digest(architecture.convolution)
        return self.settings.select(
            "min_tokens", "device", training=training.model_dump(), own_code=own_code
        )

    def shared_jobs(self, on_gpu: bool) -> list[tuple[str, str, list[str]]]:
        """Return the graph, the params and the folders of each group of new runs that is one job.

        Starting CUDA takes longer than a small run does. A job's params are those that each of its
        runs would have alone, so Snakemake later finds them all up to date.
        """
        sharing = self.settings.grid.share_process
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        for cell in self.cells if (on_gpu if sharing == "auto" else sharing) else ():
            new = [run for run in self.folders(cell) if not Path(run, "settings.json").exists()]
            groups[Cell.named(cell).graph, self.params(cell)] += new
        return [(*key, folders) for key, folders in groups.items() if folders]

    def exported(self, name: str) -> list[str]:
        """Return the folders of the runs among which an export is chosen."""
        if name != "best" and name not in self.cells:
            raise AvgraphError(
                f"Setting `export`: the grid has no cell {name}. "
                f"Choose `best`, or from {listing(self.cells)}."
            )
        return self.folders() if name == "best" else self.folders(name)


def _training_of(record: Path) -> dict[str, object]:
    try:
        return TrainingSettings(**json.loads(record.read_bytes())["training"]).flat()
    except (ValueError, LookupError):  # a killed run's
        return {}
