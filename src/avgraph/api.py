"""The verifier as Python programs and the commands use it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

from avgraph.base.errors import AvgraphError
from avgraph.base.files import text_sha256
from avgraph.corpus.bundles import as_one, together
from avgraph.corpus.gathering import NO_ALIASES, Location, bundled, log_notes, paths_of, read_each
from avgraph.corpus.matching import Aliases, matched
from avgraph.corpus.records import Case, Corpus, Document
from avgraph.evidence.verdict import Verdict
from avgraph.lang.detection import ENGLISH, language_name
from avgraph.models.builtin import FOLDERS, builtin_model
from avgraph.models.verifier import Model
from avgraph.models.verifier_files import load_verifier
from avgraph.tasks.choice import Choice
from avgraph.tasks.router import Router, verdict_of
from avgraph.text.cleaning import clean_text

if TYPE_CHECKING:
    from avgraph.tasks.validation import Validation

Texts = str | Iterable[str]
ReferenceTexts = Iterable[str] | Mapping[str, Texts] | PathLike[str] | Iterable[PathLike[str]]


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
        questioned: Texts,
        *,
        reference: ReferenceTexts = (),
        keep_all: bool = False,
    ) -> Verdict:
        """Weigh whether the author of the known text or texts also wrote the questioned one.

        Args:
            known: One text, or several by one person. These are texts, not file names. If most
                are short messages, those count together.
            questioned: The text whose author is in question, or messages that count together.
            reference: A few dozen texts of the same kind by other writers, to adapt to. As a
                mapping from each writer to their texts, it also recalibrates the ratio. A `Path`,
                or a list of them, is read as a corpus.
            keep_all: Do not leave out quoted mail, reference lists and the like.

        Raises:
            AvgraphError: A text is over 10 million characters, or the reference is too small.
        """
        choice = replace(self._choice, keep_all=keep_all)
        return Inquiry(choice, known, questioned, as_documents(reference)).verdict

    def explain(
        self,
        known: Texts,
        questioned: Texts,
        *,
        reference: ReferenceTexts = (),
        keep_all: bool = False,
        label: str = "",
    ) -> str:
        """Return one HTML page with the verdict of `verify`, and its reasons.

        `label` is your own name for the case.
        """
        choice = replace(self._choice, keep_all=keep_all)
        inquiry = Inquiry(choice, known, questioned, as_documents(reference))
        texts = [*inquiry.case.known, inquiry.case.questioned]
        names = [f"text {number}" for number in range(1, len(texts) + 1)]
        sums = (text_sha256(text) for text in texts)
        return inquiry.page(names, dict(zip(names, sums, strict=True)), label)


def validate(
    corpus: Mapping[str, Texts] | Location | Iterable[Location],
    *,
    reference: ReferenceTexts = (),
    aliases: Aliases = NO_ALIASES,
    known_texts: int = 3,
    model: str | PathLike[str] = "builtin",
    language: str | None = None,
    keep_all: bool = False,
    html: str | PathLike[str] | None = None,
    label: str = "",
) -> "Validation":
    """Measure how often `verify` is right, on texts whose writers you know.

    Args:
        corpus: Each writer's texts, or the paths of corpora, which can also name their sources.
        reference: As for `Verifier.verify`, or the path of such texts.
        aliases: For a name as it is found in the corpus or the reference, the writer whose it is.
        known_texts: The most known texts that a case has.

    The other arguments are those of `screen`.

    Raises:
        AvgraphError: There are too few writers. The message says how many are needed.
    """
    from avgraph.base.files import write_text
    from avgraph.reporting.outputs import PAGE, check_output
    from avgraph.tasks.validation import validate_corpus

    if html:
        check_output(Path(html), PAGE)
    choice = Choice.of(model, language, keep_all)
    own = _corpus_of(corpus) if isinstance(corpus, Mapping) else read_each(paths_of(corpus), True)
    others = _corpus_of(Path(reference) if isinstance(reference, str) else reference)
    own, others = map(bundled, matched([own, others], aliases))
    found, used = validate_corpus(choice, own, others, known_texts)
    if html:
        from avgraph.reporting.validation_page import validation_page

        write_text(Path(html), validation_page(used, found, own, others, label))
    return found


class Inquiry:
    """One case, judged. This is not part of the public interface."""

    def __init__(
        self, choice: Choice, known: Texts, questioned: Texts, reference: Sequence[Document]
    ) -> None:
        ours = together([Document(text) for text in _texts(known, "known")])
        theirs = [Document(text) for text in _texts(questioned, "questioned")]
        if not ours or not theirs:
            role = "questioned" if ours else "known"
            raise AvgraphError(f"There is no {role} text. Give at least one.")
        self.case = Case(tuple(text.text for text in ours), as_one(theirs).text)
        self.choice, self.reference = choice, reference
        router = Router(choice, reference)
        self.scorer, measured = router.measure(self.case)
        self.measures = measured.measures
        self.verdict = verdict_of(self.scorer, measured)
        self.verdict.warnings.extend(router.notes)
        self.about = (
            self.scorer.about(self.measures) if self.scorer else "No model could read this case."
        )

    def page(self, names: Sequence[str], checksums: Mapping[str, str], label: str) -> str:
        """Return the explaining page, given the names of the known texts and the questioned one."""
        from avgraph.reporting.case_page import case_page  # plotting is slow to import
        from avgraph.reporting.pages import Heading

        sums = dict(checksums)
        if self.reference:
            joined = "\0".join(sorted(document.text for document in self.reference)).encode()
            sums["reference texts, sorted and joined by NUL"] = hashlib.sha256(joined).hexdigest()
        texts = [self.choice.prose(text, "") for text in (*self.case.known, self.case.questioned)]
        return case_page(
            self.scorer, self.measures, self.verdict, names, texts, Heading(label, sums)
        )


def as_documents(reference: ReferenceTexts) -> list[Document]:
    (corpus,) = map(bundled, matched([_corpus_of(reference)], NO_ALIASES))
    log_notes(corpus.notes)
    return corpus.documents


def _corpus_of(given: ReferenceTexts) -> Corpus:
    if isinstance(given, Mapping):
        return Corpus(
            [Document(text, "", str(name)) for name in given for text in _texts(given[name], name)]
        )
    items = _several(given)
    if items and all(isinstance(item, PathLike) for item in items):
        return read_each(paths_of(items), signed=False)
    return Corpus([Document(clean_text(text, "reference")) for text in items])


def _texts(given: Texts, role: str) -> list[str]:
    return [clean_text(text, role) for text in _several(given)]


def _several(given: object) -> list[Any]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    return list(cast(Iterable[Any], given)) if is_several else [given]
