"""The answer to "whose is it?"."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from avgraph.lang.language import Language
from avgraph.lang.tokens import Tokens


@dataclass(frozen=True)
class Attribution:
    """The candidates for one text.

    Attributes:
        author: The top candidate, even when none fits. None only if the text is too short.
        ranking: Each candidate with a probability, best first. The probabilities assume that
            one of the candidates is the author.
        warnings: Reasons to doubt the answer.
        none_probability: That the author is no candidate, at even prior odds of that. None if
            the text is too short, or the model cannot tell.
        left_out: The number of words that were not taken as the author's, for each reason.
    """

    author: str | None
    ranking: list[tuple[str, float]]
    warnings: list[str]
    none_probability: float | None = None
    left_out: dict[str, int] = field(default_factory=dict)


def too_short(min_tokens: int) -> Attribution:
    return Attribution(
        None, [], [f"The text is too short: under the minimum of {min_tokens} tokens."]
    )


def ranked(
    language: Language,
    tokens: Tokens,
    authors: Sequence[str],
    logits: np.ndarray,
    warnings: list[str],
) -> Attribution:
    if not language.recognises(tokens):
        warnings = [
            f"The text does not look like {language.name} prose, for which the models are.",
            *warnings,
        ]
    probabilities = np.exp(logits - np.logaddexp.reduce(logits, dtype=np.float64))
    ranking = [(authors[n], float(probabilities[n])) for n in np.argsort(-logits, kind="stable")]
    return Attribution(ranking[0][0], ranking, warnings)
