"""What the comparison and the benchmark ask of a method."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.own_code import load_class
from avgraph.corpus.records import Case, Document


class Method(Protocol):
    """A class that is built anew for each fold, with its arguments.

    Its scores are calibrated on authors that `fit` did not get. A method whose scores are log10
    likelihood ratios already says so with the attribute `calibrated = True`. For another task
    than verification, a method is like methods/questions.py.
    """

    def fit(self, documents: Sequence[Document]) -> None:
        """Learn from the training authors' texts."""

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        """Return [cases] or [cases, scores]. 0 declines a case. None may depend on another."""


def build_method(target: str, arguments: dict[str, Any], task: str = "verify") -> Method:
    """Build the class that `module:Class` names."""
    kind = load_class(target)
    for needed in ("fit", "score") if task == "verify" else (task,):
        if not hasattr(kind, needed):
            raise AvgraphError(f"{kind.__name__} has no `{needed}`, which the task {task} needs.")
    return kind(**arguments)


def joined(case: Case) -> tuple[str, str]:
    """Return the two sides of a case, with the known texts as one."""
    return "\n\n".join(case.known), case.questioned


def cosines(vectors: Callable[[list[str]], np.ndarray], cases: Sequence[Case]) -> np.ndarray:
    """Score cases by a function that gives texts' unit vectors."""
    pairs = list(map(joined, cases))
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    found = dict(zip(texts, vectors(texts), strict=True))
    return np.array([found[known] @ found[questioned] for known, questioned in pairs])
