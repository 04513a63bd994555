"""The settings of the targets `comparison` and `benchmark`. config.yaml explains them."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from avgraph.base.sections import Count, Maybe, Section, Some
from avgraph.benchmark.registry import METHODS, checked_name

MethodName = Annotated[str, AfterValidator(checked_name)]
CorpusName = Annotated[str, Field(pattern=r"^\w[\w .-]*$")]


class ComparisonSettings(Section):
    methods: Some[MethodName] = tuple(name for name in METHODS if not name.startswith("builtin"))
    folds: Annotated[int, Field(ge=2)] = 4
    pairs: Annotated[int, Field(ge=2)] = 2000
    slow_pairs: Annotated[int, Field(ge=4)] = 40
    resamples: Annotated[int, Field(ge=20)] = 300


class CorpusPaths(Section):
    corpus: Annotated[str, Field(min_length=1)]
    test_corpus: Maybe[str] = None

    @model_validator(mode="before")
    @classmethod
    def _from_one_path(cls, value: Any) -> Any:
        return {"corpus": value} if isinstance(value, str | int) else value


class BenchmarkSettings(Section):
    methods: Some[MethodName] = (
        *("character_cosine", "compression", "cosine_delta", "impostors", "siamese"),
        *("builtin", "builtin_reference"),
    )
    cases: Annotated[int, Field(ge=8)] = 600
    known_texts: Count = 3
    training_texts: Annotated[int, Field(ge=20)] = 2000
    resamples: Annotated[int, Field(ge=20)] = 300
