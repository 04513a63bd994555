"""A design says which cases are drawn from a corpus, and what methods may learn from."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from avgraph.base.sections import Count, Maybe, Section, Some, Whole
from avgraph.benchmark.registry import Methods

PLAIN, VERIFY = "plain", "verify"
Task = Literal["verify", "screen", "attribute", "segment", "rolling", "cluster"]
Trap = Literal[
    "drafts", "lower_case", "no_marks", "code", "german", "quoted_mail", "reference_list", "notice"
]
Axis = Literal["training_texts", "known_texts", "known_kept", "words", "matched_among"]

_BUILTIN = {"methods": ["builtin"]}
PRESETS: dict[str, dict[str, Any]] = {
    PLAIN: {},
    "one_known": {"known_kept": 1},
    "short": {"words": 150},
    "same_subject": {"matched_among": 50},
    "left_out": {"learn_from": "others"},
    "wrong_reference": {"learn_from": "next", "methods": ["builtin_reference"]},
    **{trap: {"trap": trap} for trap in get_args(Trap)},
    "screen": _BUILTIN | {"task": "screen", "cases": 15, "writers": 40},
    "attribute": _BUILTIN | {"task": "attribute", "cases": 40, "writers": 5},
    "segment": _BUILTIN | {"task": "segment", "cases": 300},
    "turns": _BUILTIN | {"task": "segment", "cases": 40, "turn_words": 1500},
    "rolling": _BUILTIN | {"task": "rolling", "cases": 20, "turn_words": 1500, "writers": 5},
    "cluster": _BUILTIN | {"task": "cluster", "cases": 30, "writers": 8, "known_texts": 4},
}


class Sizes(Section):
    """What every design takes from `benchmark`, unless it has its own."""

    cases: Count = 600
    known_texts: Count = 3
    training_texts: Count = 2000
    repeats: Count = 1


class Design(Sizes):
    """docs/extending.md explains each field."""

    name: Annotated[str, Field(pattern=r"^\w[\w+=.-]*$")]
    task: Task = "verify"
    corpora: Maybe[Some[str]] = None
    methods: Maybe[Methods] = None
    learn_from: Literal["own", "others", "next"] = "own"
    matched_among: Count = 1
    least_words: Whole = 0
    known_kept: Maybe[Count] = None
    words: Maybe[Count] = None
    trap: Maybe[Trap] = None
    writers: Annotated[Count, Field(ge=2)] = 8
    turn_words: Maybe[Count] = None
    curve: Annotated[dict[Axis, Some[Count]], Field(max_length=1)] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _from_preset(cls, value: Any) -> Any:
        if isinstance(value, str):
            if value not in PRESETS:
                raise ValueError(f"the ready designs are {', '.join(PRESETS)}")
            value = {"name": value}
        return PRESETS.get(str(value.get("name")), {}) | value if isinstance(value, dict) else value

    @model_validator(mode="after")
    def _fits_its_task(self) -> Self:
        if self.task != VERIFY and (self.matched_among > 1 or self.curve):
            raise ValueError("`matched_among` and `curve` are for the task verify")
        if self.task == "rolling" and not self.turn_words:
            raise ValueError("the task rolling needs `turn_words`")
        return self

    def points(self) -> list[Self]:
        """Return a design for each value of its curve, or else itself."""
        return [
            self.model_copy(
                update={
                    "name": f"{self.name}+{axis}={value}",
                    axis: value,
                    "curve": {axis: (value,)},
                }
            )
            for axis, values in self.curve.items()
            for value in values
        ] or [self]
