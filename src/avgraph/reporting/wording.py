"""Findings in plain words, for the terminal and the pages alike. None of them accuses anyone."""

from collections import defaultdict

from avgraph.base.errors import counted
from avgraph.evidence.verdict import Verdict
from avgraph.tasks.cluster import Clustering
from avgraph.tasks.screen import Screening, is_flag
from avgraph.tasks.segment import Segmentation

FLAG_MEANS = (
    "A flag is a reason to look closer, never an accusation. A new subject, a new genre, haste or "
    "an editor's help can each change a writer's style."
)
CHANGE_MEANS = (
    "A change of style is a reason to look closer, never an accusation. One writer's style also "
    "shifts with the subject, and a short passage by another hand is often missed."
)
GROUP_MEANS = (
    "A group is a reason to look closer, never proof. A shared subject or genre draws texts "
    "together, and a writer who has only one text here is often put with someone else."
)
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
    return (
        "consistent"
        if verdict.verdict == "same author"
        else "unclear"
        if verdict.log10_lr
        else "no answer"
    )


def screening_in_words(found: Screening) -> str:
    flags = sum(is_flag(row.verdict) for row in found.rows)
    texts = sum(row.name is not None for row in found.rows)
    return (
        f"Flagged for a closer look: {flags:,} of {counted(texts, 'new text')}. If every writer "
        f"wrote their own, expect about {found.expected_false_alarms:.1f} false alarms in a class "
        "of this size."
    )


def segmentation_in_words(found: Segmentation) -> str:
    changes, writers = sum(found.changes), len({paragraph.author for paragraph in found.paragraphs})
    if not changes:
        return f"No change of writer was found in {counted(len(found.paragraphs), 'paragraph')}."
    return f"The style changes in {counted(changes, 'place')}, as if there were {writers} writers."


def members(found: Clustering) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for name, number in found.clusters.items():
        groups[number].append(name)
    return dict(sorted(groups.items()))


def clustering_in_words(found: Clustering) -> str:
    groups = counted(len(members(found)), "group")
    return f"By their style, these {len(found.clusters):,} texts fall into {groups}."
