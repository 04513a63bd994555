"""What a user is told where a case is declined or held back: the cause, and the cure."""

from avgraph.evidence.notices import Code, Notice

_REFERENCE = "Give --reference a few dozen texts of the same kind{}, by other writers."
_CLOSE = (
    "The questioned text is closer to the known texts, or reuses more of their phrases, than a "
    "writer's own texts usually do. An imitation does that, and so can a shared subject, so this "
    "likeness is no verdict."
)
ADD_UNSEEN = "Add known texts on other subjects, which nobody else can have seen."
_ADVICE: dict[Code, tuple[str, str]] = {
    "outside_domain": (
        "These texts are unlike those that the model was tried on, which can make strangers look "
        "alike, so there is no verdict.",
        _REFERENCE.format(""),
    ),
    "formal_prose": (
        "These texts are formal prose, whose conventions make strangers alike, so their likeness "
        "counts for less.",
        _REFERENCE.format(" and subject"),
    ),
    "unlike_reference": (
        "These texts are unlike the reference texts, which were set aside.",
        _REFERENCE.format(" as the case"),
    ),
    "imitation": (_CLOSE, ADD_UNSEEN),
    "too_close": (_CLOSE, ADD_UNSEEN),
}
_IN_A_CLASS = {  # whose reference is the class itself
    "unlike_reference": "These texts are unlike the rest of the class, so they stand alone."
}
TRY_BUILTIN = "Or try --model builtin, which was trained on many kinds."


def advice(code: Code, with_cure: bool, is_own_model: bool) -> Notice:
    cause, cure = _ADVICE[code]
    sentences = [cause, cure] if with_cure else [_IN_A_CLASS.get(code, cause)]
    if is_own_model and code == "outside_domain":
        sentences.append(TRY_BUILTIN)
    return Notice(code, " ".join(sentences))
