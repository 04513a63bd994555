"""Which passages gave a case its score: take each away, and ask the same model again."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from avgraph.base.progress import track
from avgraph.evidence.style import Style
from avgraph.lang.labels import SENTENCE_ENDS
from avgraph.lang.tokens import Tokens
from avgraph.tasks.verify import Judge

MOST_PASSAGES, SHORTEST_PASSAGE = 150, 8  # on each side; in tokens


@dataclass(frozen=True)
class Stretch:
    """Tokens `start` to `end` of one text, and how far the log10 LR falls without them."""

    text: int
    start: int
    end: int
    weight: float


class _Side:
    def __init__(self, judge: Judge, annotated: Sequence[Tokens]) -> None:
        self.encoder, self.scale, self.annotated = judge.model.encoder, judge.scale, annotated
        found = list(map(self.encoder.features, annotated))
        registers = map(judge.model.language.register, annotated)
        both = zip(found, registers, strict=True)
        self.style = Style.together([Style.of(self.encoder, *each) for each in both])
        self.profile, self.tokens = self.scale.profile(self.style), self.style.tokens
        self.pieces = list(map(self.encoder.pieces, found))

    def stretches(self) -> list[tuple[int, int, int]]:
        """Cut at sentence ends. Long texts get longer stretches, which bounds their number."""
        least = max(SHORTEST_PASSAGE, math.ceil(self.tokens / MOST_PASSAGES))
        found = []
        for number, tokens in enumerate(self.annotated):
            words, bounds = tokens.words, [0]
            for place in range(1, len(words) - least // 2):
                ended = words[place - 1] in SENTENCE_ENDS and words[place] != "''"
                ended = ended or (words[place - 1] == "''" and words[place - 2] in SENTENCE_ENDS)
                if place - bounds[-1] >= (least if ended else least + 60):
                    bounds.append(place)
            found += [(number, *span) for span in pairwise([*bounds, len(words)])]
        return found

    def without(self, text: int, start: int, end: int) -> Any:
        """Return the profile without a stretch. Only the pieces that it touches are read again."""
        before, after = [], []
        for piece in self.pieces[text]:
            if start < len(piece) and end > 0:
                before.append(piece)
                after.append(piece.without(max(start, 0), min(end, len(piece))))
            start, end = start - len(piece), end - len(piece)
        vectors, lengths = self.style.vectors.copy(), self.style.lengths.copy()
        change = self.encoder.weighted_sum(after) - self.encoder.weighted_sum(before)
        total, lengths[text] = (
            lengths[text] * vectors[text] + change,
            max(lengths[text] - end + start, 1),
        )
        vectors[text] = total / lengths[text]
        return self.scale.profile(self.style._replace(vectors=vectors, lengths=lengths))


def weigh_passages(
    judge: Judge, known: Sequence[Tokens], questioned: Tokens
) -> tuple[list[Stretch], list[Stretch]]:
    """Return the stretches of the known texts, and of the questioned one."""
    a, b = _Side(judge, known), _Side(judge, [questioned])
    ratio = judge.scale.weigh(a.profile, b.profile)

    def stretches(side: _Side, weigh: Callable[[Any], float]) -> list[Stretch]:
        return [
            Stretch(*span, ratio - weigh(side.without(*span)))
            for span in track(side.stretches(), "Weighing passages")
        ]

    return (
        stretches(a, lambda profile: judge.scale.weigh(profile, b.profile)),
        stretches(b, lambda profile: judge.scale.weigh(a.profile, profile)),
    )
