"""The settings of avgraph's own verifier. config.yaml explains them."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from avgraph.base.sections import Count, Section, Some, Whole
from avgraph.lang.detection import LanguageCode

ViewName = Literal["graph", "phrases", "words", "characters", "punctuation", "openings"]


class VerifierSettings(Section):
    views: Some[ViewName] = get_args(ViewName)
    frequent_words: Count = 300
    features: Count = 10_000
    network_steps: Whole = 60
    author_weighting: Annotated[float, Field(ge=0)] = 15
    damped_directions: Whole = 40
    cohort: Whole = 100
    folds: Annotated[int, Field(ge=2)] = 5
    max_texts: Annotated[int, Field(ge=100)] = 3000


class LanguagesSettings(Section):
    """For the target `languages`."""

    corpora: dict[LanguageCode, str] = Field(default_factory=dict)
    verifier: VerifierSettings = VerifierSettings(
        features=5000, network_steps=0, damped_directions=12, cohort=10, folds=4
    )
