"""Put a case to one model, with or without reference texts."""

from collections.abc import Sequence
from typing import NamedTuple

from avgraph.base.errors import counted
from avgraph.evidence.calibration import Adaptation
from avgraph.evidence.decision import Decision, decide
from avgraph.evidence.likelihood import probability
from avgraph.evidence.notices import Notice, notices
from avgraph.evidence.overlap import MOST_OVERLAP, RUN, may_share_passage, shared_share, union
from avgraph.evidence.quality import Measures, Side
from avgraph.evidence.verdict import Verdict, verdict_for
from avgraph.models.verifier import Model
from avgraph.tasks.advice import advice
from avgraph.tasks.annotation import AnnotatedText, annotate, left_out, without_shared
from avgraph.tasks.reference import Reference
from avgraph.tasks.sides import Read, SideCache, read, usable
from avgraph.text.prose import SHARED, Prose

SHORT = 200  # tokens
TRIMMED = Notice(
    "shared_passage", "The two sides overlap in a passage or more, which was left out of both."
)
LITTLE_TEXT = Notice(
    "little_text", f"A side has under {SHORT} tokens, so the evidence can only be weak."
)
OVERLAP = Notice(
    "overlap",
    "The known and questioned texts overlap: they are the same, or share long passages. "
    "Anyone can copy, so remove what they share and ask again.",
)
TOO_FEW_LEFT = Notice("skipped_texts", "Too few reference texts were left, so none was used.")


class Measured(NamedTuple):
    """All that a case's verdict is made from."""

    measures: Measures  # empty if the texts could not be compared
    warnings: list[Notice]
    left_out: dict[str, int]


class Scorer:
    """Its texts are prose, in which what is not the author's is marked already."""

    def __init__(
        self, model: Model, reference: Reference | None = None, keep_all: bool = False
    ) -> None:
        self.model, self.reference, self.keep_all = model, reference, keep_all
        self.read = SideCache(model)

    @property
    def adaptation(self) -> Adaptation | None:
        return self.reference.adaptation if self.reference else None

    def verify(self, known: Sequence[Prose], questioned: Prose) -> Verdict:
        return self.verdict(self.measure_case(known, questioned))

    def measure_case(
        self, known: Sequence[Prose], questioned: Prose, writer: str | None = None
    ) -> Measured:
        """`writer` is the known texts' name among the reference texts."""
        texts = [*known, questioned]
        found = list(map(self.read, texts))
        if not self.keep_all and _share_a_passage(found):
            trimmed = self.annotated(known, questioned)
            texts = [text.prose for text in trimmed]
            found = [read(self.model, text.tokens) for text in trimmed]
        omitted = left_out(texts)
        measures, warnings = self._compare(found, writer)
        if SHARED in omitted:
            warnings.append(TRIMMED)
        warnings += notices("damaged_text", (note for text in texts for note in text.notes))
        return Measured(measures, warnings, omitted)

    def annotated(self, known: Sequence[Prose], questioned: Prose) -> list[AnnotatedText]:
        """Return the texts as they are judged, with the questioned one last."""
        *texts, last = annotate(self.model.language, [*known, questioned])
        if not self.keep_all:
            texts, last = without_shared(self.model.language, texts, last)
        return [*texts, last]

    def _compare(self, texts: Sequence[Read], writer: str | None) -> tuple[Measures, list[Notice]]:
        known, warnings = usable(texts[:-1])
        questioned = texts[-1][1]
        if isinstance(questioned, Notice):
            return {}, sorted({*warnings, questioned})
        if not known:
            return {}, warnings
        if shared_share(union([t.runs[RUN] for t in known]), questioned.runs[RUN]) > MOST_OVERLAP:
            return {}, [OVERLAP, *warnings]
        measures = self.measure(known, questioned, writer)
        if measures["shorter"] < SHORT:
            warnings.append(LITTLE_TEXT)
        if (
            self.reference
            and not writer
            and (held := self.reference.copies_of([*known, questioned]))
        ):
            cause = f"Skipped {counted(len(held), 'reference text')} that the case itself holds."
            warnings.append(Notice("near_copies", cause))
            if "snorm" not in measures:
                warnings.append(TOO_FEW_LEFT)
        return measures, warnings

    def measure(
        self, known: Sequence[Side], questioned: Side, writer: str | None = None
    ) -> Measures:
        pooled = self.model.front.pooled(known)
        measures = self.model.front.measure(pooled, questioned)
        if reference := self.reference:
            without = reference.copies_of([*known, questioned]) | reference.rows_of(writer)
            if self.adaptation:  # a named writer who has one of the known texts is their writer
                held = reference.copies_of(known)
                without |= reference.rows_of(*(reference.labels[row].author for row in held))
            measures |= reference.measure(pooled, questioned, measures, without)
        return measures

    def decide(self, measures: Measures) -> Decision:
        return decide(self.model.backend, measures, self.adaptation)

    def weigh(self, known: Sequence[Side], questioned: Side, writer: str | None = None) -> Decision:
        return self.decide(self.measure(known, questioned, writer))

    def verdict(self, case: Measured, with_cures: bool = True) -> Verdict:
        decision = self.decide(case.measures) if case.measures else Decision(0.0, [], 0.0, False)
        ratio = decision.log10_lr
        warnings = [advice(code, with_cures, self.model.is_own) for code in decision.codes]
        warnings += case.warnings
        is_short = any(warning.code == "too_short" for warning in warnings)
        return Verdict(
            float(probability(ratio)),
            ratio,
            "too short" if is_short else verdict_for(ratio),
            warnings,
            case.left_out,
            self.model.language.code,
            decision.bound,
            decision.at_bound,
        )

    def about(self, case: Measures | None = None) -> str:
        """Say which model this is, and its error rates on cases like this one, or like these."""
        used_reference = self.decide(case).used_reference if case else bool(self.reference)
        if used_reference and self.reference and (rates := self.reference.rates()):
            own = f"On {rates.pairs:,} cases by the reference's own writers, {rates.in_words()}."
            return f"{self.model.origin} {own}"
        return f"{self.model.origin} {self.model.error_rates(used_reference, case)}"


def _share_a_passage(texts: Sequence[Read]) -> bool:
    *known, questioned = (side for _, side in texts)
    runs = union([side.runs[RUN] for side in known if isinstance(side, Side)])
    return isinstance(questioned, Side) and may_share_passage(questioned.runs[RUN], runs)
