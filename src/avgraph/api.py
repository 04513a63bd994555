"""The verifier as Python programs and the commands use it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Self

from avgraph.base.errors import AvgraphError
from avgraph.base.files import file_sha256
from avgraph.evidence.verdict import Verdict
from avgraph.models.builtin import FOLDER, builtin_model
from avgraph.models.verifier import Model
from avgraph.models.verifier_files import load_verifier
from avgraph.tasks.verify import Judge
from avgraph.text.cleaning import clean_text


class Verifier:
    """Tells whether texts have one author. Get one from `Verifier.builtin` or `Verifier.load`."""

    def __init__(self, model: Model, folder: Path) -> None:
        self._model, self._folder = model, folder

    @classmethod
    def builtin(cls) -> Self:
        """Open the English model that comes with avgraph. It needs no training and no download."""
        return cls(builtin_model(), FOLDER)

    @classmethod
    def load(cls, path: str | PathLike[str] = "results/model") -> Self:
        """Open the folder that the target `model` wrote. This runs no code from it.

        Raises:
            AvgraphError: The model is missing, damaged, of another kind or of a newer format.
        """
        return cls(load_verifier(Path(path)), Path(path))

    @property
    def track_record(self) -> str:
        """Which model this is, the corpus that it was trained on, and its error rates there."""
        if self._folder == FOLDER:
            return self._model.record.summary(f"The built-in {self._model.language.name} model")
        return self._model.record.summary(f"The model in {self._folder}")

    def verify(
        self, known: str | Iterable[str], questioned: str, *, reference: Iterable[str] = ()
    ) -> Verdict:
        """Weigh whether the author of the known text or texts also wrote the questioned one.

        Args:
            known: One text, or several by one person. These are texts, not file names.
            questioned: The text whose author is in question.
            reference: A few dozen texts of the same kind by other writers, to adapt to.

        Raises:
            AvgraphError: A text is over 10 million characters, or the reference is too small.
        """
        return Inquiry(self, known, questioned, reference).verdict

    def explain(
        self, known: str | Iterable[str], questioned: str, *, reference: Iterable[str] = ()
    ) -> str:
        """Return one HTML page with the verdict of `verify`, and its reasons."""
        inquiry = Inquiry(self, known, questioned, reference)
        texts = [*inquiry.known, inquiry.questioned]
        names = [f"text {number}" for number in range(1, len(texts) + 1)]
        sums = (hashlib.sha256(writing.text.encode()).hexdigest() for writing in texts)
        return inquiry.page(names, dict(zip(names, sums, strict=True)))


class Inquiry:
    """One case, judged. This is not part of the public interface."""

    def __init__(
        self,
        verifier: Verifier,
        known: str | Iterable[str],
        questioned: str,
        reference: Iterable[str],
    ) -> None:
        texts = [*_texts(known, "known"), clean_text(questioned, "questioned")]
        if len(texts) == 1:
            raise AvgraphError("There is no known text. Give at least one.")
        self.folder, self.reference = verifier._folder, _texts(reference, "reference")
        self.about = verifier.track_record
        self.judge = Judge(verifier._model, self.reference, texts)
        *self.known, self.questioned = verifier._model.language.annotate(texts)
        verdict = self.judge.decide(self.judge.side(self.known), self.judge.side([self.questioned]))
        self.verdict = replace(verdict, warnings=verdict.warnings + self.judge.notes)

    def page(self, names: Sequence[str], checksums: Mapping[str, str]) -> str:
        """Return the explaining page, given the names of the known texts and the questioned one."""
        from avgraph.reporting.case_page import case_page  # plotting is slow to import

        # model.json holds the checksum of the weights, so it stands for the whole model.
        sums = {**checksums, "model.json": file_sha256(self.folder / "model.json")}
        if self.reference:
            joined = "\0".join(sorted(self.reference)).encode()
            sums["reference texts, sorted and joined by NUL"] = hashlib.sha256(joined).hexdigest()
        *known, questioned = zip(names, [*self.known, self.questioned], strict=True)
        return case_page(self.judge, self.about, self.verdict, known, questioned, sums)


def _texts(given: str | Iterable[str], role: str) -> list[str]:
    several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    return [clean_text(text, role) for text in (given if several else [given])]
