"""Texts as a case sees them: what was read, and the tokens of what is the author's own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from avgraph.evidence.notices import Notice
from avgraph.evidence.overlap import shared_passages, word_runs
from avgraph.lang.language import Language
from avgraph.lang.tokens import Tokens
from avgraph.text.prose import SHARED, Prose, left_out_in_words

MOST_SHARED = 0.8  # of a side; past that it is a copy, and the rest of it proves nothing


class AnnotatedText(NamedTuple):
    prose: Prose
    tokens: Tokens  # their offsets point into `prose`


def annotate(language: Language, texts: Sequence[Prose]) -> list[AnnotatedText]:
    return list(map(AnnotatedText, texts, language.annotate(text.blanked() for text in texts)))


def left_out(texts: Iterable[Prose]) -> dict[str, int]:
    return dict(sum((text.left_out() for text in texts), Counter[str]()).most_common())


def left_out_notes(texts: Iterable[Prose], of_what: str = "") -> list[Notice]:
    omitted = left_out(texts)
    return [Notice("left_out", of_what + left_out_in_words(omitted))] if omitted else []


def without_shared(
    language: Language, known: list[AnnotatedText], questioned: AnnotatedText
) -> tuple[list[AnnotatedText], AnnotatedText]:
    """Leave out of both sides the passages that both have."""
    sides = known, [questioned]
    runs = [word_runs([annotated.tokens for annotated in side]) for side in sides]
    trimmed = [
        [prose.without(shared_passages(tokens, others)) for prose, tokens in side]
        for side, others in zip(sides, reversed(runs), strict=True)
    ]
    for side, texts in zip(sides, trimmed, strict=True):
        words = sum(len(annotated.tokens.text.split()) for annotated in side)
        if not 0 < left_out(texts).get(SHARED, 0) < MOST_SHARED * words:
            return known, questioned
    *known, questioned = annotate(language, trimmed[0] + trimmed[1])
    return known, questioned
