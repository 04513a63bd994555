"""Tell who wrote a text from graphs of its grammar.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from avgraph.api import Verifier, validate
    from avgraph.base.errors import AvgraphError
    from avgraph.corpus.gathering import read_corpus
    from avgraph.estimator import StyleEncoder
    from avgraph.evidence.verdict import Verdict
    from avgraph.papers.siamese.export import text_graph
    from avgraph.questions import cluster, screen, segment
    from avgraph.tasks.attribution import Attribution
    from avgraph.tasks.candidates import Candidates
    from avgraph.text.reading import read_text

__version__ = "0.2.0"
__all__ = [
    "Attribution",
    "AvgraphError",
    "Candidates",
    "StyleEncoder",
    "Verdict",
    "Verifier",
    "cluster",
    "read_corpus",
    "read_text",
    "screen",
    "segment",
    "text_graph",
    "validate",
]

# Each name is imported on first use, so that `avgraph --help` does not wait for PyTorch.
_HOMES = {
    "Attribution": "tasks.attribution",
    "AvgraphError": "base.errors",
    "Candidates": "tasks.candidates",
    "StyleEncoder": "estimator",
    "Verdict": "evidence.verdict",
    "Verifier": "api",
    "cluster": "questions",
    "read_corpus": "corpus.gathering",
    "read_text": "text.reading",
    "screen": "questions",
    "segment": "questions",
    "text_graph": "papers.siamese.export",
    "validate": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'avgraph' has no attribute {name!r}")
    return getattr(import_module(f"avgraph.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
