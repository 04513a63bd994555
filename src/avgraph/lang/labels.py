"""The 38 labels of the paper's graphs, and those that each kind of graph reduces."""

from collections.abc import Collection
from typing import Literal

GraphKind = Literal["short", "med", "full"]

PUNCTUATION, OTHER, NAME, NUMBER = "$PUNCT", "$OTHER", "NNP", "CD"
LABELS = (
    *("CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNS", "NNP"),
    *("NNPS", "PDT", "POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB"),
    *("VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WP$", "WRB", PUNCTUATION, OTHER),
)
CONTENT_LABELS = (
    *("JJ", "JJR", "JJS", "NN", "NNS", "NNP", "NNPS", "RB", "RBR", "RBS"),
    *("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "CD", "FW", "LS", "SYM", OTHER),
)
NAME_LABELS = (NAME, "NNPS")
SENTENCE_ENDS = frozenset(".?!")
REDUCED_LABELS: dict[str, tuple[str, ...]] = {"short": LABELS, "med": CONTENT_LABELS, "full": ()}

# Other languages have no tagger, so their classes are learnt: of frequent words, and of endings.
# Each takes the place of one English tag, in the networks' input and in `reduced_labels`.
_OPEN = [label for label in CONTENT_LABELS if label not in (*NAME_LABELS, NUMBER, OTHER)]
_CLOSED = [label for label in LABELS if label not in (*CONTENT_LABELS, PUNCTUATION)]
FREQUENT_CLASSES = [f"F{number:02}" for number in range(1, len(_CLOSED) + 1)]
ENDING_CLASSES = [f"E{number:02}" for number in range(1, len(_OPEN) + 1)]
_STANDS_FOR = dict(zip(FREQUENT_CLASSES + ENDING_CLASSES, _CLOSED + _OPEN, strict=True))
LABEL_NUMBERS = {
    name: LABELS.index(_STANDS_FOR.get(name, name)) for name in [*LABELS, *_STANDS_FOR]
}


def with_stand_ins(labels: Collection[str]) -> frozenset[str]:
    return frozenset([*labels, *(name for name, tag in _STANDS_FOR.items() if tag in labels)])
