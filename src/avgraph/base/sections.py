"""What every stage's settings, and every saved model's fields, are made of."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

Item = TypeVar("Item")


def _distinct(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(items))


def _none_if_blank(value: object) -> object:
    return None if value in ("", "null", "None") else value  # as `--config` delivers them


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    return value


def _not_empty(value: object) -> object:
    if value == []:
        raise ValueError("List should have at least 1 item")
    return value


Count = Annotated[int, Field(ge=1), BeforeValidator(_not_a_flag)]
Whole = Annotated[int, Field(ge=0), BeforeValidator(_not_a_flag)]
# Saved models carry these sizes, and a damaged one must not ask for all memory.
Depth = Annotated[Count, Field(le=32)]
Width = Annotated[Count, Field(le=2048)]
Positive = Annotated[float, Field(gt=0), BeforeValidator(_not_a_flag)]
Share = Annotated[float, Field(gt=0, lt=1)]
Some = Annotated[tuple[Item, ...], Field(min_length=1), AfterValidator(_distinct)]
Maybe = Annotated[Item | None, BeforeValidator(_none_if_blank)]
Seed = Annotated[Whole, Field(lt=2**31)]
Weight = Annotated[float, Field(gt=-1e12, lt=1e12)]
OneOrSome = Annotated[
    Item | tuple[Item, ...],
    BeforeValidator(_not_empty),
    AfterValidator(lambda value: _distinct(value) if isinstance(value, tuple) else value),
]
Distinct = Annotated[tuple[Item, ...], AfterValidator(_distinct)]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )
