"""The grid's runs: their names and their settings."""

from contextlib import suppress
from typing import Any

from avgraph.base.errors import AvgraphError, listing
from avgraph.papers.siamese.settings import Cell
from avgraph.planning.digests import own_code_digest
from avgraph.planning.settings import Settings


class RunPlan:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        endings = settings.training.variants()
        self.cells = [cell.name + ending for cell in settings.grid.cells() for ending in endings]
        for cell in settings.grid.cells():
            own_code_digest(cell.convolution)  # fails now if the module is missing

    def runs(self, *cells: str) -> list[str]:
        """Return the runs of these cells, or else of all, as CELL/seedN."""
        seeds = range(self.settings.seed, self.settings.seed + self.settings.grid.seeds)
        return [f"{cell}/seed{seed}" for cell in cells or self.cells for seed in seeds]

    def settings_of(self, cell: str) -> dict[str, Any]:
        architecture = Cell.named(cell)
        return {
            "cell": architecture.model_dump(),
            "training": self.settings.training.named(cell).model_dump(),
            "own_code": own_code_digest(architecture.convolution),
        }

    def exported(self, name: str) -> list[str]:
        """Return the runs among which an export is chosen."""
        if name == "best":
            return self.runs()
        with suppress(ValueError):
            for cell in self.cells:
                if self.settings_of(cell) == self.settings_of(name):
                    return self.runs(cell)
        raise AvgraphError(
            f"Setting `export`: the grid has no cell {name}. "
            f"Choose `best`, or from {listing(self.cells)}."
        )
