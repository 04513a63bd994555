"""Which model reads some texts, and how much of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from avgraph.base.errors import AvgraphError
from avgraph.lang.detection import ENGLISH, checked_code, language_of_case, main_language
from avgraph.models.builtin import BUILTIN, FOLDERS, builtin_model
from avgraph.models.improvised import improvise
from avgraph.models.verifier import Model
from avgraph.models.verifier_files import load_verifier
from avgraph.text.cleaning import clean_text
from avgraph.text.own_words import own_words
from avgraph.text.prose import Prose


@dataclass(frozen=True)
class Choice:
    """What the user chose. Without a model, it is the built-in one of the texts' language."""

    model: Model | None = None
    language: str | None = None  # None detects it
    keep_all: bool = False

    def __post_init__(self) -> None:
        code = self.language and checked_code(self.language)
        if self.model and code and code != self.model.language.code:
            raise AvgraphError(
                f"That model is for {self.model.language.name}, not {code}. Use --model builtin."
            )

    @classmethod
    def of(cls, model: str | PathLike[str], language: str | None, keep_all: bool) -> Self:
        """`model` is "builtin", or a saved verifier's folder."""
        return cls(None if model == BUILTIN else load_verifier(Path(model)), language, keep_all)

    def prose(self, text: object, where: object) -> Prose:
        return own_words(clean_text(text, where), self.keep_all)

    def language_of_case(self, texts: Sequence[Prose]) -> str:
        """Raises NoLanguage if there are two, or one without spaces."""
        found = self.language or language_of_case(text.blanked() for text in texts)
        return self.model.language.code if self.model else found or ENGLISH

    def model_for(self, texts: Sequence[Prose], cure: str, code: str | None = None) -> Model:
        """Return the model for a collection, which teaches it if none is built in."""
        if self.model:
            return self.model
        own = [text.blanked() for text in texts]
        code = code or self.language or main_language(own)
        return builtin_model(code) if code in FOLDERS else improvise(code, own, cure)
