"""The answer to "whose is it?"."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from avgraph.base.errors import listing
from avgraph.evidence.notices import Notice, Warned
from avgraph.lang.language import Language
from avgraph.lang.tokens import Tokens
from avgraph.tasks.segment import Segmentation

LEAST_HAND = 200  # words


@dataclass(frozen=True)
class Attribution(Warned):
    """The candidates for one text.

    Attributes:
        author: The top candidate. None if no candidate fits, or if the text is too short or in
            another language.
        ranking: Each candidate with a probability, best first. The probabilities assume that
            one of the candidates is the author. It is empty if the text could not be compared.
        warnings: Reasons to doubt the answer. `codes` has a word for each.
        none_probability: That the author is no candidate, at even prior odds of that. None if
            there is no ranking, or the model cannot tell.
        left_out: The number of words that were not taken as the author's, for each reason.
    """

    author: str | None
    ranking: list[tuple[str, float]]
    warnings: list[Notice]
    none_probability: float | None = None
    left_out: dict[str, int] = field(default_factory=dict)


def unranked(refusal: Notice) -> Attribution:
    return Attribution(None, [], [refusal])


def several_hands(found: Segmentation) -> list[Notice]:
    """Warn if two writers each have paragraphs that are likelier than not to be theirs."""
    words = np.array([len(found.text[own.start : own.end].split()) for own in found.paragraphs])
    hands = [
        name or "someone else"
        for name, chances in found.chances.items()
        if words[np.array(chances) > 0.5].sum() >= LEAST_HAND
    ]
    cause = (
        f"The text seems to have several hands ({listing(hands)}), and this ranking is of the "
        "whole. `avgraph segment FILE --candidates CORPUS` shows who wrote which part."
    )
    return [Notice("several_hands", cause)] if len(hands) > 1 else []


def ranked(
    language: Language,
    tokens: Tokens,
    authors: Sequence[str],
    logits: np.ndarray,
    warnings: list[Notice],
) -> Attribution:
    if not language.recognises(tokens):
        foreign = f"The text does not look like {language.name} prose, for which the models are."
        warnings = [Notice("language", foreign), *warnings]
    probabilities = np.exp(logits - np.logaddexp.reduce(logits, dtype=np.float64))
    ranking = [(authors[n], float(probabilities[n])) for n in np.argsort(-logits, kind="stable")]
    is_nobodys = any(warning.code in ("language", "no_candidate_fits") for warning in warnings)
    return Attribution(None if is_nobodys else ranking[0][0], ranking, warnings)
