"""A validation in plain words, for the terminal and the page alike."""

from typing import NamedTuple

from avgraph.base.errors import counted
from avgraph.tasks.validation import Validation

LIMITS = (
    "These figures hold for cases like these. They are too good if the model was trained on these "
    "writers, if a writer's texts are parts of one work with no source named, or if the "
    "strangers in a real case are closer in subject or background than those here."
)
_MEASURES = {
    "decided": ("Got a verdict", ".1%", "Of all cases. The rest were inconclusive or declined."),
    "false_same": ("False same", ".1%", "Strangers who were called the same author."),
    "false_different": ("False different", ".1%", "True writers who were called different."),
    "auc": ("AUC", ".3f", "1 ranks every true writer first. 0.5 is chance."),
    "cllr": ("Cllr", ".3f", "The ratios' cost: 0 is perfect, 1 or more is no use."),
    "cllr_min": ("Minimum Cllr", ".3f", "Cllr, had the ratios been scaled best for these cases."),
}


class Row(NamedTuple):
    name: str
    value: str
    interval: str
    meaning: str


def finding(found: Validation) -> str:
    if found.declined == found.cases:
        return "On these texts the model is of no use: it declined every case."
    if round(found.cllr, 3) >= 1:
        return "On these texts the model is of no use: its ratios are no better than no answer."
    if found.intervals["cllr"][1] >= 1:
        return "These texts do not show that the model is of use: more writers could settle it."
    return "On these texts the model is of use: its ratios are better than no answer."


def design(found: Validation) -> str:
    return (
        f"It was tried on {found.cases:,} cases by {found.writers:,} writers, with "
        f"{found.known_texts:.1f} known texts on average. In half of them the questioned text was "
        "the writer's own, and in half a stranger's. The intervals say how the figures could "
        "differ with other writers of this kind."
    )


def rows(found: Validation) -> list[Row]:
    table = []
    for key, (name, form, meaning) in _MEASURES.items():
        low, high = found.intervals[key]
        value = format(getattr(found, key), form)
        table.append(Row(name, value, f"{low:{form}} to {high:{form}}", meaning))
    return table


def declined(found: Validation) -> list[str]:
    if not found.declined:
        return ["No case was declined."]
    reasons = [
        f"{counted(count, 'case')} ({code}): {found.declined_reasons[code]}"
        for code, count in found.declined_codes.items()
    ]
    return [f"Declined, and counted as undecided: {counted(found.declined, 'case')}.", *reasons]
