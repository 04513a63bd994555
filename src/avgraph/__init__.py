"""Tell who wrote a text from graphs of its grammar.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from avgraph.api import Verifier
    from avgraph.attribution.answers import Attribution
    from avgraph.attribution.candidates import Candidates
    from avgraph.corpus.texts import read_text
    from avgraph.errors import AvgraphError
    from avgraph.graphs.export import text_graph
    from avgraph.verifier.verdict import Verdict

__version__ = "0.1.0"
__all__ = [
    "Attribution",
    "AvgraphError",
    "Candidates",
    "Verdict",
    "Verifier",
    "read_text",
    "text_graph",
]

# Each name is imported on first use, so that `avgraph --help` does not wait for PyTorch.
_HOMES = {
    "Attribution": "attribution.answers",
    "AvgraphError": "errors",
    "Candidates": "attribution.candidates",
    "Verdict": "verifier.verdict",
    "Verifier": "api",
    "read_text": "corpus.texts",
    "text_graph": "graphs.export",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'avgraph' has no attribute {name!r}")
    return getattr(import_module(f"avgraph.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
