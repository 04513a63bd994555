"""Findings in plain words, for the terminal and the pages alike. None of them accuses anyone."""

from collections import Counter
from itertools import count

from avgraph.base.errors import counted, listing
from avgraph.evidence.notices import UNFIT
from avgraph.evidence.verdict import Verdict
from avgraph.tasks.attribution import Attribution
from avgraph.tasks.screen import Screening, is_flag, was_compared
from avgraph.tasks.segment import NOBODY, Segmentation, Turn

FLAG_MEANS = (
    "A flag is a reason to look closer, never an accusation. A new subject, a new genre, haste or "
    "an editor's help can each change a writer's style."
)
_CHANGE_MEANS = (
    "A change of style is a reason to look closer, never an accusation. One writer's style also "
    "shifts with the subject, and a short passage by another hand is often missed."
)
_NAME_MEANS = "A writer who is no candidate is often taken for the nearest one who is."
_VERDICTS = {
    "same author": "The questioned text is written much as the known texts are.",
    "different authors": (
        "The questioned text is written differently from the known texts. That is a reason to "
        "look closer."
    ),
    "inconclusive": "These texts do not show whether one person wrote them.",
    "too short": "There is too little text to say anything.",
}


def verdict_in_plain_words(verdict: Verdict) -> str:
    return _VERDICTS[verdict.verdict]


def status_of(verdict: Verdict) -> str:
    if is_flag(verdict):
        return "look closer"
    if verdict.verdict == "same author":
        return "consistent"
    return "unclear" if was_compared(verdict) else "no answer"


def screening_in_words(found: Screening) -> str:
    flags = sum(is_flag(row.verdict) for row in found.rows)
    texts = sum(row.name is not None for row in found.rows)
    compared = sum(was_compared(row.verdict) for row in found.rows)
    if not compared:
        return "Nobody was screened: no new text could be compared with its writer's earlier ones."
    rest = f" Another {texts - compared:,} could not be compared." if texts > compared else ""
    return (
        f"Flagged for a closer look: {flags:,} of {counted(compared, 'new text')}.{rest} If every "
        f"writer wrote their own, expect about {found.expected_false_alarms:.1f} false alarms in a "
        "class of this size."
    )


def attribution_in_words(answer: Attribution) -> str:
    if "several_hands" in answer.codes:
        return "It seems to have several hands."
    if answer.author is not None:
        return f"It is most like the texts of {answer.author}."
    return (
        "There is no answer."
        if "language" in answer.codes or not answer.ranking
        else "No candidate fits well."
    )


def accuracy_in_words(accuracy: float | None) -> str:
    if accuracy is None:
        return "The accuracy is unknown: every candidate needs two texts or sources for that."
    return f"Cross-validated accuracy on the known texts: {accuracy:.0%}."


def change_means(found: Segmentation) -> str:
    return f"{_CHANGE_MEANS} {_NAME_MEANS}" if found.chances else _CHANGE_MEANS


def segmentation_in_words(found: Segmentation) -> str:
    if not UNFIT.isdisjoint(found.codes):
        return "There is no answer: this text could not be searched for a change of writer."
    changes, writers = sum(found.changes), len({paragraph.author for paragraph in found.paragraphs})
    if found.chances:
        return _shares_in_words(found)
    if not changes:
        chance, place = max(zip(found.probabilities, count(2), strict=False))
        return (
            f"No change of writer was found in {counted(len(found.paragraphs), found.unit)}. The "
            f"likeliest place for one is before {found.unit} {place} ({chance_in_words(chance)})."
        )
    return f"The style changes in {counted(changes, 'place')}, as if there were {writers} writers."


def _shares_in_words(found: Segmentation) -> str:
    lengths: Counter[str] = Counter()
    for turn in found.turns():
        own = found.paragraphs[turn.first : turn.beyond]
        name = "no candidate" if turn.name == NOBODY else turn.name
        lengths[name] += sum(paragraph.end - paragraph.start for paragraph in own)
    shares = [
        f"{chance_in_words(n / lengths.total())} to {name}" for name, n in lengths.most_common()
    ]
    if len(shares) == 1:
        return f"All of the text is given to {next(iter(lengths))}."
    changes = counted(sum(found.changes), "change")
    return f"With {changes} of writer, the text is shared out: {listing(shares, 8)}."


def turn_in_words(turn: Turn, unit: str) -> str:
    chance = "" if turn.probability is None else f" ({chance_in_words(turn.probability)})"
    if turn.first + 1 == turn.beyond:
        return f"{turn.name}{chance}: {unit} {turn.beyond}"
    return f"{turn.name}{chance}: {unit}s {turn.first + 1} to {turn.beyond}"


def chance_in_words(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
