"""All settings together. Each stage declares its own, and config.yaml explains them."""

import difflib
import re
from collections.abc import Mapping
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationError
from pydantic_core import ErrorDetails

from avgraph.base.errors import AvgraphError
from avgraph.base.sections import Maybe, OneOrSome, Section, Seed
from avgraph.benchmark.registry import MethodSettings, entry_for
from avgraph.benchmark.settings import (
    BenchmarkSettings,
    ColumnNames,
    ComparisonSettings,
    CorpusName,
    CorpusSettings,
)
from avgraph.lang.detection import LanguageCode
from avgraph.papers.poster.settings import AttributionSettings
from avgraph.papers.siamese.settings import (
    Cell,
    GraphRecipe,
    GridSettings,
    KindName,
    ReducedLabels,
    SplitSettings,
    TrainingAxes,
)
from avgraph.planning.config_files import merged
from avgraph.planning.migration import migrated_config
from avgraph.training.settings import (
    CalibrationSettings,
    LanguagesSettings,
    SequenceSettings,
    VerifierSettings,
)

# Where a setting has several forms, pydantic puts the form's name after its key.
_FORM = re.compile(r"\[|^constrained-")


def _usable_folder(name: str) -> str:
    if not name.strip() or "{" in name or "}" in name:
        raise ValueError("Snakemake needs a folder name without braces")
    return name


class Settings(Section):
    corpus: Annotated[str, Field(min_length=1)] = "presidents"
    test_corpus: Maybe[str] = None
    corpora: dict[CorpusName, CorpusSettings] = Field(default_factory=dict)
    columns: ColumnNames = Field(default_factory=dict)
    development_data: Maybe[str] = None
    language: LanguageCode = "en"
    results_dir: Annotated[str, AfterValidator(_usable_folder)] = "results"
    seed: Seed = 0
    device: Literal["auto", "cpu", "cuda"] = "auto"
    min_tokens: Annotated[int, Field(ge=2)] = 20
    model: Literal["verifier", "siamese"] = "verifier"
    export: OneOrSome[str] = "best"
    keep_all: bool = False
    tag_all: bool = False
    split: SplitSettings = SplitSettings()
    reduced_labels: ReducedLabels = ReducedLabels()
    graph_kinds: dict[KindName, GraphRecipe] = Field(default_factory=dict)
    grid: GridSettings = GridSettings()
    training: TrainingAxes = TrainingAxes()
    verifier: VerifierSettings = VerifierSettings()
    calibration: CalibrationSettings = CalibrationSettings()
    languages: LanguagesSettings = LanguagesSettings()
    sequence: SequenceSettings = SequenceSettings()
    comparison: ComparisonSettings = ComparisonSettings()
    benchmark: BenchmarkSettings = BenchmarkSettings()
    attribution: AttributionSettings = AttributionSettings()

    @classmethod
    def parse(cls, config: Mapping[str, Any]) -> Self:
        # A design must know which of its values were given, so none comes from the defaults' dump.
        defaults = cls().model_dump(exclude={"benchmark": {"designs"}})
        config = merged([defaults, migrated_config(dict(config))])
        try:
            settings = cls.model_validate(config)
        except ValidationError as error:
            faults = error.errors()
            # A list whose only item is wrong is also reported as empty.
            faults = [fault for fault in faults if fault["type"] != "too_short"] or faults
            # A setting that may be a list is reported once as a value and once as a list.
            faults = [f for f in faults if not _for_the_other_form(f)] or faults
            raise AvgraphError("\n".join(map(cls._explain, faults))) from None
        if taken := settings.graph_kinds.keys() & ReducedLabels.model_fields:
            raise AvgraphError(f"Setting `graph_kinds`: {min(taken)} is the paper's. Rename yours.")
        for kind in settings.grid.graphs:
            settings.recipe(kind)
        return settings

    def recipe(self, kind: str) -> GraphRecipe:
        kinds = {name: GraphRecipe(reduced_labels=labels) for name, labels in self.reduced_labels}
        if kind not in (kinds := kinds | self.graph_kinds):
            raise AvgraphError(
                f"There is no graph of kind {kind}. Choose from {', '.join(kinds)}, or describe "
                "it in the setting `graph_kinds`."
            )
        return kinds[kind]

    def benchmark_corpora(self) -> dict[str, CorpusSettings]:
        own = CorpusSettings(corpus=self.corpus, test_corpus=self.test_corpus)
        return self.corpora or {re.sub(r"[^\w.-]", "_", Path(self.corpus).stem) or "corpus": own}

    @property
    def split_seed(self) -> int:
        return self.seed if self.split.seed is None else self.split.seed

    @classmethod
    def _explain(cls, fault: ErrorDetails) -> str:
        key = ".".join(str(part) for part in fault["loc"] if not _FORM.search(str(part)))
        if fault["type"] != "extra_forbidden":
            cause = fault["msg"].removeprefix("Value error, ")
            return f"Setting `{key}` cannot be {fault['input']!r}: {cause}."
        keys = _dotted_keys(cls().model_dump())
        moved = [known for known in keys if known.endswith(f".{fault['loc'][-1]}")]
        near = moved or difflib.get_close_matches(key, keys, n=1)
        return f"There is no setting `{key}`." + (f" Did you mean `{near[0]}`?" if near else "")

    def select(self, *keys: str) -> dict[str, Any]:
        """Return some settings, each under the last part of its dotted key."""
        everything = self.model_dump(mode="json")
        return {key.split(".")[-1]: reduce(getitem, key.split("."), everything) for key in keys}

    def trial(self, method: MethodSettings, task: str = "verify") -> dict[str, Any]:
        """Return all that one method's answers depend on, but for the cases and its code."""
        entry = entry_for(method.method, task)
        arguments = self.select(*entry.settings) | dict(entry.arguments)
        if entry.cell:
            arguments["cell"] = entry.cell
            arguments["recipe"] = self.recipe(Cell.named(entry.cell).graph).model_dump()
        return {
            "method": method.label,
            "task": task,
            "target": entry.target,
            "arguments": merged([arguments, method.arguments]),
            "gpu": entry.gpu if method.gpu is None else method.gpu,
            "most_cases": self.comparison.slow_pairs if entry.slow else None,
            "seed": self.seed,
        }


def _for_the_other_form(fault: ErrorDetails) -> bool:
    as_a_list = str(fault["loc"][-1]).startswith("tuple[")
    as_a_value = bool(_FORM.search(str(fault["loc"][-1]))) and not as_a_list
    return as_a_value if isinstance(fault["input"], list) else as_a_list


def _dotted_keys(section: Mapping[str, Any], prefix: str = "") -> list[str]:
    return [
        key
        for name, value in section.items()
        for key in [prefix + name]
        + (_dotted_keys(value, f"{prefix}{name}.") if isinstance(value, dict) else [])
    ]
