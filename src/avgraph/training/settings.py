"""The settings of avgraph's own verifier. config.yaml explains them."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import Field

from avgraph.base.errors import AvgraphError
from avgraph.base.sections import Count, Maybe, Positive, Section, Share, Some, Whole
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
    hidden_units: Whole = 0
    sittings: Positive = 3
    outliers: Share = 0.1
    max_texts: Annotated[int, Field(ge=100)] = 3000


class LanguagesSettings(Section):
    """For the target `languages`."""

    corpora: dict[LanguageCode, str] = Field(default_factory=dict)
    verifier: VerifierSettings = VerifierSettings(
        features=5000,
        network_steps=0,
        damped_directions=16,
        cohort=10,
        folds=4,
        sittings=2,
        hidden_units=3,
        outliers=0.05,
    )


class CalibrationSettings(Section):
    """Texts by other authors than `corpus`'s, which calibrate in place of its folds."""

    corpora: Maybe[str] = None  # a folder of .jsonl tables, one for each kind of text
    imitations: Maybe[str] = None


class TrialCounts(Section):
    """How many texts of each design are made up from one kind."""

    language: LanguageCode = "en"  # one with a built-in model
    joined: Whole = 0
    turns: Whole = 0
    long_turns: Whole = 0
    improvised: Whole = 0  # by turns, and read as if the language had no model
    posts: Whole = 0
    candidates: Whole = 0  # sets of them, each with four texts


class SequenceSettings(Section):
    """For the target `sequence`."""

    corpora: dict[str, TrialCounts] = Field(default_factory=dict)  # by path
    threads: Maybe[str] = None


def calibration_tables(folder: str) -> dict[str, Path]:
    """Return the table of each kind of text."""
    tables = {file.stem: file for file in sorted(Path(folder).expanduser().glob("*.jsonl"))}
    if len(tables) < 2:
        raise AvgraphError(
            f"Setting `calibration.corpora`: {folder} must hold two .jsonl tables or more, one for "
            "each kind of text."
        )
    return tables
