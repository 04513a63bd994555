"""The settings of the comparison. config.yaml explains them."""

from typing import Annotated

from pydantic import AfterValidator, Field

from avgraph.base.sections import Section, Some
from avgraph.benchmark.registry import METHODS, checked_name


class ComparisonSettings(Section):
    methods: Some[Annotated[str, AfterValidator(checked_name)]] = tuple(METHODS)
    folds: Annotated[int, Field(ge=2)] = 4
    pairs: Annotated[int, Field(ge=2)] = 2000
    slow_pairs: Annotated[int, Field(ge=4)] = 40
    resamples: Annotated[int, Field(ge=20)] = 300
