"""Which model reads some texts, and how much of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from avgraph.base.errors import AvgraphError
from avgraph.base.record import note_model
from avgraph.lang.detection import (
    ENGLISH,
    NoLanguage,
    checked_code,
    language_name,
    language_of_case,
    languages_in,
    main_language,
)
from avgraph.models.builtin import BUILTIN, FOLDERS, builtin_model
from avgraph.models.improvised import improvise
from avgraph.models.verifier import Model
from avgraph.models.verifier_files import load_verifier
from avgraph.text.cleaning import clean_text
from avgraph.text.own_words import own_words
from avgraph.text.prose import Prose

SAMPLE_CHARACTERS = 5000


def require_language(code: str, texts: Iterable[str], stated: str | None) -> None:
    """Raise NoLanguage unless a case is in a model's language. What the user states is trusted."""
    found = checked_code(stated) if stated else language_of_case(texts)
    if found and found != code:
        raise _not_for(code, found)


def _not_for(code: str, found: str) -> NoLanguage:
    name = language_name(code)
    return NoLanguage(
        f"The model is for {name}, so it has no answer for text in {language_name(found)}. Use a "
        f"model of that language or, if the text is in {name}, give --language {code}."
    )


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
        """Raises NoLanguage if there are two, one without spaces, or one not the model's."""
        own = (text.blanked() for text in texts)
        if self.model:
            require_language(self.model.language.code, own, self.language)
            return self.model.language.code
        return self.language or language_of_case(own) or ENGLISH

    def other_language(self, model: Model, text: Prose) -> str | None:
        """Return the language of one text of a collection, if that is surely not the model's."""
        codes = [] if self.language else languages_in(text.blanked()[:SAMPLE_CHARACTERS])
        return codes[0] if codes and model.language.code not in codes else None

    def model_for(self, texts: Sequence[Prose], cure: str, code: str | None = None) -> Model:
        """Return the model for a collection, which teaches it if none is built in."""
        if self.model:
            if texts and all(self.other_language(self.model, text) for text in texts):
                found = self.other_language(self.model, texts[0])
                raise _not_for(self.model.language.code, str(found))
            return self.model
        own = [text.blanked() for text in texts]
        code = code or self.language or main_language(own)
        if code not in FOLDERS:
            return improvise(code, own, cure)
        note_model(FOLDERS[code])
        return builtin_model(code)
