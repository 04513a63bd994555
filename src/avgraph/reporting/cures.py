"""What a person can do about a case that got no verdict."""

from avgraph.evidence.verdict import Verdict
from avgraph.tasks.advice import ADD_UNSEEN

_MORE_KNOWN = (
    "Add more known texts, as like the questioned one in kind as you can find. Several are much "
    "better than one."
)
_LONGER = "Give longer texts. A few hundred words on each side are the least that says much."
_REFERENCE = (
    "Give a few dozen reference texts: of the same kind and subject, but by other people. They "
    "show how much of a likeness anyone would have."
)
_NEARER_REFERENCE = "Give reference texts that are nearer to these in kind, subject and time."
_BY_CODE = {
    "too_short": _LONGER,
    "little_text": _LONGER,
    "language": "Give texts that are all in one language. If it was mistaken, name it.",
    "overlap": "Remove the passages that both sides share, or give other known texts.",
    "repetitive": "Keep one copy of what is repeated.",
    "outside_domain": _REFERENCE,
    "formal_prose": _REFERENCE,
    "unlike_reference": _NEARER_REFERENCE,
    "imitation": ADD_UNSEEN,
    "too_close": ADD_UNSEEN,
}


def what_would_help(verdict: Verdict, has_reference: bool) -> list[str]:
    """The cures for its warnings come first. More evidence helps unless the case was declined."""
    cures = [_BY_CODE[code] for code in verdict.codes if code in _BY_CODE]
    if not (verdict.declined and cures):
        cures += [_MORE_KNOWN, _NEARER_REFERENCE if has_reference else _REFERENCE]
    return list(dict.fromkeys(cures))
