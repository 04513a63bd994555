"""Questions with known answers that a case's own texts can put to the same model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from avgraph.evidence.quality import Side
from avgraph.evidence.verdict import verdict_for
from avgraph.lang.tokens import Tokens
from avgraph.tasks.verify import Scorer

MOST_KNOWN, MOST_STRANGERS = 10, 50  # that are tried


class Controls(NamedTuple):
    """How often each verdict was given."""

    own: Counter[str]  # to each known text, asked about against the others
    strangers: Counter[str]  # to each reference text, against the known texts


def run_controls(scorer: Scorer, known: Sequence[Tokens], length: int) -> Controls:
    """Each control's questioned text is cut to `length` tokens, as long as the real one."""
    front = scorer.model.front
    sides = list(map(front.side, known))

    def verdict(texts: Iterable[Side], questioned: Tokens) -> str:
        opening = front.side(questioned.part(0, min(len(questioned), length)))
        return verdict_for(scorer.weigh(list(texts), opening).log10_lr)

    own: Counter[str] = Counter()
    for place, text in enumerate(known[:MOST_KNOWN] if len(known) > 1 else ()):
        own[verdict(sides[:place] + sides[place + 1 :], text)] += 1
    strangers: Counter[str] = Counter()
    if reference := scorer.reference:  # a case leaves its own texts out of the reference
        held = reference.copies_of(sides)
        others = [text.text for row, text in enumerate(reference.labels) if row not in held]
        strangers.update(
            verdict(sides, t) for t in front.language.annotate(others[:MOST_STRANGERS])
        )
    return Controls(own, strangers)
