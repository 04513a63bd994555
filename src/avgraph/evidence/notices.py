"""Warnings, each with a code for programs. A code is stable, and the wording is not."""

from collections.abc import Iterable
from typing import Literal, Self, get_args

# The texts could not be compared.
Unfit = Literal[
    "too_short",
    "language",
    "no_features",
    "repetitive",
    "overlap",
    "outside_domain",
    "missing_text",
    "unreadable",
]
# They are alike, but an imitation would be too.
HeldBack = Literal["imitation"]
# The rest decline no case of verification.
Remark = Literal[
    "formal_prose",
    "too_close",
    "unlike_reference",
    "little_text",
    "skipped_texts",
    "near_copies",
    "left_out",
    "shared_passage",
    "damaged_text",
    "class_differs",
    "no_candidate_fits",
    "one_source",
    "uncertain_groups",
    "several_hands",
]
Code = Unfit | HeldBack | Remark

UNFIT = frozenset(get_args(Unfit))
GUARDED = frozenset({"too_close", "imitation"})
REFUSALS = UNFIT.union(get_args(HeldBack))


class Notice(str):
    """A warning's words, which carry its code wherever they go."""

    code: Code

    def __new__(cls, code: Code, words: str) -> Self:
        notice = super().__new__(cls, words)
        notice.code = code
        return notice

    def __reduce__(self) -> tuple[type[Self], tuple[Code, str]]:
        return type(self), (self.code, str(self))


def notices(code: Code, messages: Iterable[str]) -> list[Notice]:
    return [Notice(code, message) for message in messages]


class Warned:
    """An answer that has warnings."""

    warnings: list[Notice]

    @property
    def codes(self) -> list[str]:
        """One stable word for each warning, in the same order."""
        return [warning.code for warning in self.warnings]
