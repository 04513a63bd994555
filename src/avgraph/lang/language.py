"""What the rest of avgraph may ask of a language."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple, Protocol

from pydantic import Field

from avgraph.base.sections import Section
from avgraph.lang.lexicon import Lexicon
from avgraph.lang.tokens import Tokens


class StandardTagger(Section):
    """The language's published tagger, which is fetched into the cache on first use."""

    sha256: str | None = None  # of its weights; None accepts any


class LanguageRecord(Section):
    """All that a model's tokens depend on."""

    code: str  # ISO 639-1
    tagger: Annotated[Lexicon | StandardTagger, Field(union_mode="left_to_right")]


class Register(NamedTuple):
    """Two marks of the kind of a text, whoever wrote it."""

    word_length: float  # the mean, in characters; formal prose has long words
    personal: float  # the share of words such as "I" and "you"


class Language(Protocol):
    code: str
    name: str

    def annotate(self, texts: Iterable[str]) -> Iterator[Tokens]:
        """Yield each text's tokens, with their offsets and classes."""

    def count_tokens(self, text: str) -> int:
        """Return the length that `annotate` would find, without the cost of classes."""

    def recognises(self, tokens: Tokens) -> bool:
        """Tell whether a text looks like prose in this language."""

    def register(self, tokens: Tokens) -> Register:
        """Measure how formal and how personal a text is."""

    def describe(self, symbol: str) -> str | None:
        """Name a word class for a reader, if it has a name."""

    def record(self) -> LanguageRecord:
        """Return what a model must save in order to get these tokens again."""
