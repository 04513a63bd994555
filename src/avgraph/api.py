"""The verifier as Python programs and the commands use it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Self

from avgraph.base.errors import AvgraphError
from avgraph.corpus.records import Case
from avgraph.evidence.verdict import Verdict
from avgraph.lang.detection import ENGLISH, language_name
from avgraph.models.builtin import FOLDERS, builtin_model
from avgraph.models.verifier import Model
from avgraph.models.verifier_files import load_verifier
from avgraph.tasks.choice import Choice
from avgraph.tasks.panel import Panel
from avgraph.text.cleaning import clean_text

Texts = str | Iterable[str]


class Verifier:
    """Tells whether texts have one author. Get one from `Verifier.builtin` or `Verifier.load`."""

    def __init__(self, model: Model | None, language: str | None = None) -> None:
        self._choice = Choice(model, language)

    @classmethod
    def builtin(cls, language: str | None = None) -> Self:
        """Use the models that come with avgraph. They need no training and no download.

        Args:
            language: An ISO 639-1 code. Without it, each case's language is detected.
        """
        return cls(None, language)

    @classmethod
    def load(
        cls, path: str | PathLike[str] = "results/model", *, language: str | None = None
    ) -> Self:
        """Open the folder that the target `model` wrote. This runs no code from it.

        The model declines texts in another language than its own. Give its code as `language` if
        yours are in that language, but are taken for another.

        Raises:
            AvgraphError: The model is missing, damaged, of another kind or of a newer format.
        """
        return cls(load_verifier(Path(path)), language)

    @property
    def track_record(self) -> str:
        """Which model this is, its training corpus, and its error rates there.

        A built-in verifier that was given no language speaks of English.
        """
        code = self._choice.language or ENGLISH
        if self._choice.model or code in FOLDERS:
            return (self._choice.model or builtin_model(code)).about
        return f"There is no built-in model for {language_name(code)}, so it needs reference texts."

    def verify(
        self,
        known: Texts,
        questioned: str,
        *,
        reference: Iterable[str] = (),
        keep_all: bool = False,
    ) -> Verdict:
        """Weigh whether the author of the known text or texts also wrote the questioned one.

        Args:
            known: One text, or several by one person. These are texts, not file names.
            questioned: The text whose author is in question.
            reference: A few dozen texts of the same kind by other writers, to adapt to.
            keep_all: Do not leave out quoted mail, reference lists and the like.

        Raises:
            AvgraphError: A text is over 10 million characters, or the reference is too small.
        """
        choice = replace(self._choice, keep_all=keep_all)
        return Inquiry(choice, known, questioned, reference).verdict

    def explain(
        self,
        known: Texts,
        questioned: str,
        *,
        reference: Iterable[str] = (),
        keep_all: bool = False,
        label: str = "",
    ) -> str:
        """Return one HTML page with the verdict of `verify`, and its reasons.

        `label` is your own name for the case.
        """
        inquiry = Inquiry(replace(self._choice, keep_all=keep_all), known, questioned, reference)
        texts = [*inquiry.case.known, inquiry.case.questioned]
        names = [f"text {number}" for number in range(1, len(texts) + 1)]
        sums = (hashlib.sha256(text.encode()).hexdigest() for text in texts)
        return inquiry.page(names, dict(zip(names, sums, strict=True)), label)


class Inquiry:
    """One case, judged. This is not part of the public interface."""

    def __init__(
        self, choice: Choice, known: Texts, questioned: str, reference: Iterable[str]
    ) -> None:
        self.case = Case(tuple(_texts(known, "known")), clean_text(questioned, "questioned"))
        if not self.case.known:
            raise AvgraphError("There is no known text. Give at least one.")
        self.choice, self.reference = choice, _texts(reference, "reference")
        panel = Panel(choice, self.reference, [*self.case.known, self.case.questioned])
        verdict = panel.verify(self.case)
        self.verdict = replace(verdict, warnings=verdict.warnings + panel.notes)
        self.judge = panel.judges.get(str(verdict.language))
        self.about = self.judge.model.about if self.judge else "No model could read this case."

    def page(self, names: Sequence[str], checksums: Mapping[str, str], label: str) -> str:
        """Return the explaining page, given the names of the known texts and the questioned one."""
        from avgraph.reporting.case_page import case_page  # plotting is slow to import
        from avgraph.reporting.pages import Heading

        sums = dict(checksums)
        if self.reference:
            joined = "\0".join(sorted(self.reference)).encode()
            sums["reference texts, sorted and joined by NUL"] = hashlib.sha256(joined).hexdigest()
        texts = [self.choice.prose(text, "") for text in (*self.case.known, self.case.questioned)]
        return case_page(self.judge, self.verdict, names, texts, Heading(label, sums))


def _texts(given: Texts, role: str) -> list[str]:
    several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    return [clean_text(text, role) for text in (given if several else [given])]
