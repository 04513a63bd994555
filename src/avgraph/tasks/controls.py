"""Questions with known answers that a case's own texts can put to the same model."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from avgraph.evidence.reference import LEAST_TEXTS
from avgraph.lang.tokens import Tokens
from avgraph.tasks.verify import Judge

MOST_KNOWN, MOST_STRANGERS = 10, 30  # tried; the strangers in each half of the reference


class Controls(NamedTuple):
    """How often each verdict was given."""

    own: Counter[str]  # to each known text, asked about against the others
    strangers: Counter[str]  # to each reference text, against the known texts


def run_controls(judge: Judge, known: Sequence[Tokens], length: int) -> Controls:
    """Each control's questioned text is cut to `length` tokens, as long as the real one."""

    def verdict(judge: Judge, side: Sequence[Tokens] | None, text: Tokens) -> str:
        first = judge.adopt(whole) if side is None else judge.side(side)
        return judge.decide(first, judge.side([text.part(0, min(len(text), length))])).verdict

    whole, some = judge.side(known), known[:MOST_KNOWN] if len(known) > 1 else []
    own = (verdict(judge, [t for t in some if t is not text], text) for text in some)
    strangers: Counter[str] = Counter()
    # A text cannot be its own reference, so each half is asked about beside the other.
    if (reference := judge.reference) and len(judge.reference_texts) >= 2 * LEAST_TEXTS:
        for half in (0, 1):
            rest = slice(1 - half, None, 2)
            genres = None if reference.genres is None else reference.genres[rest]
            other = judge.beside(reference.vectors[rest], genres=genres)
            asked = judge.reference_texts[half::2][:MOST_STRANGERS]
            strangers.update(verdict(other, None, text) for text in asked)
    return Controls(Counter(own), strangers)
