"""All settings together. Each stage declares its own, and config.yaml explains them."""

import difflib
import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationError
from pydantic_core import ErrorDetails

from avgraph.base.errors import AvgraphError
from avgraph.base.sections import Maybe, Section, Seed
from avgraph.benchmark.registry import METHODS
from avgraph.benchmark.settings import ComparisonSettings
from avgraph.papers.poster.settings import AttributionSettings
from avgraph.papers.siamese.settings import (
    GridSettings,
    ReducedLabels,
    SplitSettings,
    TrainingSettings,
)
from avgraph.training.settings import VerifierSettings


def _usable_folder(name: str) -> str:
    if not name.strip() or "{" in name or "}" in name:
        raise ValueError("Snakemake needs a folder name without braces")
    return name


class Settings(Section):
    corpus: Annotated[str, Field(min_length=1)] = "presidents"
    test_corpus: Maybe[str] = None
    results_dir: Annotated[str, AfterValidator(_usable_folder)] = "results"
    seed: Seed = 0
    device: Literal["auto", "cpu", "cuda"] = "auto"
    min_tokens: Annotated[int, Field(ge=2)] = 20
    model: Literal["verifier", "siamese"] = "verifier"
    split: SplitSettings = SplitSettings()
    reduced_labels: ReducedLabels = ReducedLabels()
    grid: GridSettings = GridSettings()
    training: TrainingSettings = TrainingSettings()
    verifier: VerifierSettings = VerifierSettings()
    comparison: ComparisonSettings = ComparisonSettings()
    attribution: AttributionSettings = AttributionSettings()

    @classmethod
    def parse(cls, config: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(config)
        except ValidationError as error:
            faults = error.errors()
            # A list whose only item is wrong is also reported as empty.
            faults = [fault for fault in faults if fault["type"] != "too_short"] or faults
            raise AvgraphError("\n".join(map(cls._explain, faults))) from None

    @classmethod
    def _explain(cls, fault: ErrorDetails) -> str:
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] != "extra_forbidden":
            cause = fault["msg"].removeprefix("Value error, ")
            return f"Setting `{key}` cannot be {fault['input']!r}: {cause}."
        keys = _dotted_keys(cls().model_dump())
        moved = [known for known in keys if known.endswith(f".{fault['loc'][-1]}")]
        near = moved or difflib.get_close_matches(key, keys, n=1)
        return f"There is no setting `{key}`." + (f" Did you mean `{near[0]}`?" if near else "")

    def select(self, *keys: str) -> str:
        """Return some settings as JSON, each under the last part of its dotted key."""
        chosen = {}
        for key in keys:
            value = self.model_dump(mode="json")
            for part in key.split("."):
                value = value[part]
            chosen[part] = value
        return json.dumps(chosen, sort_keys=True)

    def trial(self, method: str) -> str:
        """Return, as JSON, all that one method's trial depends on."""
        entry = METHODS[method]
        chosen = {
            "target": entry.target,
            "arguments": json.loads(self.select(*entry.settings)),
            "most_pairs": self.comparison.slow_pairs if entry.slow else None,
            "seed": self.seed,
        }
        return json.dumps(chosen, sort_keys=True)


def _dotted_keys(section: Mapping[str, Any], prefix: str = "") -> list[str]:
    return [
        key
        for name, value in section.items()
        for key in [prefix + name]
        + (_dotted_keys(value, f"{prefix}{name}.") if isinstance(value, dict) else [])
    ]
