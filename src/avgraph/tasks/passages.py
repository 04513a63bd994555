"""Which passages gave a case its score: take each away, and ask the same model again."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from avgraph.base.progress import track
from avgraph.evidence.decision import Decision
from avgraph.evidence.quality import Side
from avgraph.lang.labels import SENTENCE_ENDS
from avgraph.lang.tokens import Tokens
from avgraph.models.verifier import Model
from avgraph.tasks.verify import Scorer

MOST_PASSAGES, SHORTEST_PASSAGE = 150, 8  # on each side; in tokens


@dataclass(frozen=True)
class Stretch:
    """Tokens `start` to `end` of one text, and how far the log10 LR falls without them."""

    text: int
    start: int
    end: int
    weight: float


class _Side:
    def __init__(self, model: Model, annotated: Sequence[Tokens]) -> None:
        self.front, self.annotated = model.front, annotated
        self.texts = list(map(model.front.side, annotated))
        self.tokens = sum(map(len, annotated))
        self.pieces = [model.encoder.pieces(model.encoder.features(text)) for text in annotated]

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

    def without(self, place: int, start: int, end: int) -> list[Side]:
        """Return the texts without a stretch. Only the pieces that it touches are read again."""
        before, after = [], []
        for piece in self.pieces[place]:
            if start < len(piece) and end > 0:
                before.append(piece)
                after.append(piece.without(max(start, 0), min(end, len(piece))))
            start, end = start - len(piece), end - len(piece)
        encoder, text = self.front.encoder, self.texts[place]
        change = encoder.weighted_sum(after) - encoder.weighted_sum(before)
        tokens = max(text.tokens - end + start, 1)
        vector = (text.tokens * text.vector + change) / tokens
        rest = text._replace(vector=vector, common=self.front.common @ vector, tokens=tokens)
        return [*self.texts[:place], rest, *self.texts[place + 1 :]]


def weigh_passages(
    scorer: Scorer, known: Sequence[Tokens], questioned: Tokens
) -> tuple[list[Stretch], list[Stretch]]:
    """Return the stretches of the known texts, and of the questioned one."""
    a, b = _Side(scorer.model, known), _Side(scorer.model, [questioned])
    whole = scorer.weigh(a.texts, b.texts[0])
    if not whole.used_reference:  # or a passage could tip the reference in or out
        scorer = Scorer(scorer.model)

    def stretches(side: _Side, weigh: Callable[[list[Side]], Decision]) -> list[Stretch]:
        found = []
        for span in track(side.stretches(), "Weighing passages"):
            rest = weigh(side.without(*span))
            is_alike = rest.used_reference == whole.used_reference
            found.append(Stretch(*span, whole.score - rest.score if is_alike else 0))
        return found

    return (
        stretches(a, lambda texts: scorer.weigh(texts, b.texts[0])),
        stretches(b, lambda texts: scorer.weigh(a.texts, texts[0])),
    )
