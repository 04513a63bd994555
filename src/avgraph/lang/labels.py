"""The 38 labels of the paper's graphs, and those that each kind of graph reduces."""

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
