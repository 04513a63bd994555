"""What the comparison and the benchmark ask of a method."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.own_code import load_class
from avgraph.corpus.records import Case, Document


class Method(Protocol):
    """A class that is built with the settings that its entry in registry.py names.

    The comparison calibrates its scores on training pairs. A method whose scores are log10
    likelihood ratios already says so with the attribute `calibrated = True`.
    """

    def fit(self, documents: Sequence[Document]) -> None:
        """Learn from the training authors' texts."""

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        """Return [cases] or [cases, scores]. No case's score may depend on another case."""


def build_method(target: str, settings: dict[str, Any]) -> Method:
    """Build the class that `module:Class` names."""
    method = load_class(target)(**settings)
    if not (hasattr(method, "fit") and hasattr(method, "score")):
        raise AvgraphError(f"{target} needs the methods fit(documents) and score(cases).")
    return method


def joined(case: Case) -> tuple[str, str]:
    """Return the two sides of a case, with the known texts as one."""
    return "\n\n".join(case.known), case.questioned


def cosines(vectors: Callable[[list[str]], np.ndarray], cases: Sequence[Case]) -> np.ndarray:
    """Score cases by a function that gives texts' unit vectors."""
    pairs = list(map(joined, cases))
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    found = dict(zip(texts, vectors(texts), strict=True))
    return np.array([found[known] @ found[questioned] for known, questioned in pairs])
