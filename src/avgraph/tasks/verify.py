"""Judge cases with a trained model, and doubt the answer where there is reason to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from avgraph.base.errors import counted
from avgraph.base.progress import track
from avgraph.corpus.records import Case
from avgraph.evidence.calibration import FORMAL, NO_CONTROL
from avgraph.evidence.caution import TELLING
from avgraph.evidence.likelihood import bounded, probability
from avgraph.evidence.notices import Code, Notice, notices
from avgraph.evidence.overlap import (
    identity,
    may_share_passage,
    repeats_itself,
    shared_share,
    word_runs,
)
from avgraph.evidence.reference import OTHER_KIND, SHARED_SUBJECT, Reference, ReferenceRule
from avgraph.evidence.style import Ceiling, Scale, Style, under
from avgraph.evidence.territory import UNTRIED_KIND, position
from avgraph.evidence.verdict import Verdict, verdict_for
from avgraph.lang.tokens import Tokens
from avgraph.models.verifier import Model
from avgraph.tasks.exhibits import Exhibit, exhibits, left_out, without_shared
from avgraph.tasks.reference_texts import read_reference
from avgraph.text.prose import SHARED, Prose

SHORT = 200  # tokens
REMEMBERED_SIDES, REMEMBERED_CHARACTERS = 1200, 4_000_000

OTHER_LANGUAGE = (
    "A text does not look like {0} prose. The model is for {0}, so there is no verdict."
)
NO_FEATURES = Notice(
    "no_features", "A text shares no feature with the model's vocabulary, so there is no verdict."
)
OUTSIDE_DOMAIN = (
    "These texts are of another kind than the model's training texts, which can make strangers "
    "look alike, so there is no verdict. Give --reference a few dozen texts of the same kind, "
    "by other writers."
)
REPETITIVE = Notice(
    "repetitive",
    "A text repeats itself over and over, so it shows too little of a style, and there is no "
    "verdict. Keep one copy of what is repeated.",
)
TRIMMED = Notice(
    "shared_passage", "The two sides overlap in a passage or more, which was left out of both."
)
LITTLE_TEXT = Notice(
    "little_text", f"A side has under {SHORT} tokens, so the evidence can only be weak."
)
TRY_BUILTIN = " Or try --model builtin, which was trained on many kinds."
OVERLAP = Notice(
    "overlap",
    "The known and questioned texts overlap: they are the same, or share long passages. "
    "Anyone can copy, so remove what they share and ask again.",
)
CEILING_CODES: dict[str, Code] = {
    FORMAL: "formal_prose",
    NO_CONTROL: "no_control",
    OTHER_KIND: "unlike_reference",
    SHARED_SUBJECT: "shared_subject",
    UNTRIED_KIND: "untried_kind",
    OVERLAP: "overlap",
}


def too_short(min_tokens: int) -> Notice:
    return Notice("too_short", f"A text is too short: under the minimum of {min_tokens} tokens.")


@dataclass(frozen=True)
class Side:
    """The known texts together, or the questioned one."""

    profile: Any  # the scale's; None if the side cannot be judged
    too_short: bool = False
    warnings: tuple[Notice, ...] = ()
    in_language: bool = True
    novelty: float = 0
    place: Any = None  # in the model's territory, if it has one
    runs: np.ndarray = field(default_factory=lambda: np.zeros(0))
    style: Style | None = None


class Judge:
    """Its texts are prose, in which what is not the author's is marked already."""

    def __init__(self, model: Model, reference: Sequence[str] = (), keep_all: bool = False) -> None:
        self.model, self.keep_all = model, keep_all
        self.reference_texts, self.notes = read_reference(model, reference)
        self.reference = None
        if self.reference_texts:
            encoder, register = model.encoder, model.language.register
            others = Style.together(
                [Style.of(encoder, encoder.features(t), register(t)) for t in self.reference_texts]
            )
            self.reference = Reference(
                encoder, model.reference_rule, model.calibration, others.vectors, others.genres
            )
        self._sides: dict[tuple[str, ...], Side] = {}
        self._remembered = 0  # characters
        self.scale: Scale = self.reference or model.calibration
        self._other_language = Notice("language", OTHER_LANGUAGE.format(model.language.name))

    def beside(
        self,
        vectors: np.ndarray,
        rule: ReferenceRule | None = None,
        genres: np.ndarray | None = None,
    ) -> "Judge":
        """Return a judge who has these vectors as reference texts."""
        model, judge = self.model, Judge(self.model, keep_all=self.keep_all)
        rule = rule or model.reference_rule
        reference = Reference(model.encoder, rule, model.calibration, vectors, genres)
        judge.scale = judge.reference = reference
        return judge

    def adopt(self, side: Side) -> Side:
        """Put another judge's side on this one's scale."""
        return replace(side, profile=self.scale.profile(side.style)) if side.style else side

    def long_enough(self, texts: Sequence[Tokens]) -> list[Tokens]:
        """Return each distinct text that has enough tokens, in an order of their own."""
        distinct = {identity(t): t for t in texts if len(t) >= self.model.limits.min_tokens}
        return [distinct[key] for key in sorted(distinct)]

    def side(self, given: Sequence[Tokens]) -> Side:
        model, texts = self.model, self.long_enough(given)
        limit = f"under the minimum of {model.limits.min_tokens} tokens"
        if not texts:
            return Side(None, too_short=True, warnings=(too_short(model.limits.min_tokens),))
        encoder, language = model.encoder, model.language
        found = list(map(encoder.features, texts))
        novelties = [model.domain.novelties(encoder.counts, each.occurrences) for each in found]
        mean = partial(np.average, axis=0, weights=list(map(len, found)))
        novelty = float(mean(novelties).mean())
        place = mean(list(map(position, novelties, texts))) if model.domain.territory else None
        in_language = all(map(language.recognises, texts))
        if not in_language and novelty > model.domain.limit:  # else it may be the corpus's slang
            return Side(None, warnings=(self._other_language,))
        if not any(encoder.counts.scale[each.occurrences.features].any() for each in found):
            return Side(None, warnings=(NO_FEATURES,))
        if repeats_itself(texts, runs := word_runs(texts)):
            return Side(None, warnings=(REPETITIVE,))
        both = zip(found, map(language.register, texts), strict=True)
        style, warnings = Style.together([Style.of(encoder, *each) for each in both]), []
        if unused := len(given) - len(texts):
            skipped = f"Left out {counted(unused, 'known text')}: repeated, or {limit}."
            warnings.append(Notice("skipped_texts", skipped))
        if style.tokens < SHORT:
            warnings.append(LITTLE_TEXT)
        profile = self.scale.profile(style)
        return Side(profile, False, tuple(warnings), in_language, novelty, place, runs, style)

    def decide(self, known: Side, questioned: Side) -> Verdict:
        """A declined case still has its ratio here. What a user sees must be `settled`."""
        warnings, limits = sorted({*known.warnings, *questioned.warnings}), self.model.limits
        if known.profile is None or questioned.profile is None:
            is_short = known.too_short or questioned.too_short
            return Verdict(0.5, 0.0, "too short" if is_short else "inconclusive", warnings)
        ratio = self.scale.weigh(known.profile, questioned.profile)
        doubts: list[Notice] = []
        if not self.reference:
            ratio, doubts = self._within_domain(ratio, (known.novelty + questioned.novelty) / 2)
        if not (known.in_language and questioned.in_language):
            doubts.append(self._other_language)
            ratio = float(bounded(ratio, -limits.doubtful, limits.doubtful))
        ceilings = self.scale.ceilings(known.profile, questioned.profile)
        if not self.reference and (territory := self.model.domain.territory):
            ceilings.append(territory.ceiling((known.place + questioned.place) / 2))
        if shared_share(known.runs, questioned.runs) > limits.most_overlap:
            doubts.append(OVERLAP)
            ceilings += [Ceiling(limits.if_overlapping, OVERLAP)] if limits.if_overlapping else []
        answer = under(ratio, ceilings)
        if answer < TELLING <= ratio:
            height, cause = min(ceilings)
            if height < 1 and cause not in doubts:
                doubts.append(Notice(CEILING_CODES[cause], cause))
        answer = 0.0 if abs(answer) < limits.abstention else answer
        verdict = verdict_for(answer, bool(doubts))
        return Verdict(float(probability(answer)), answer, verdict, doubts + warnings)

    def _within_domain(self, ratio: float, novelty: float) -> tuple[float, list[Notice]]:
        """Rein a ratio in as the case lies further from every text that the model was tried on."""
        domain, limits = self.model.domain, self.model.limits
        if novelty <= domain.onset:
            return ratio, []
        ends = max(limits.highest, limits.doubtful), limits.doubtful
        most = float(np.interp(novelty, [domain.onset, domain.limit], ends))
        reined = float(bounded(ratio, -most, most))
        declined = novelty > domain.limit or abs(reined) < TELLING <= abs(ratio)
        cure = OUTSIDE_DOMAIN + (TRY_BUILTIN if self.model.is_own else "")
        return reined, [Notice("outside_domain", cure)] if declined else []

    def examine(self, known: Sequence[Prose], questioned: Prose) -> tuple[list[Exhibit], Exhibit]:
        """Return the texts as they are judged."""
        *texts, last = exhibits(self.model.language, [*known, questioned])
        return (texts, last) if self.keep_all else without_shared(self.model.language, texts, last)

    def verify(self, known: Sequence[Prose], questioned: Prose) -> Verdict:
        sides = self._side_of(known), self._side_of([questioned])
        return self.conclude(known, questioned, *sides).settled()

    def conclude(self, known: Sequence[Prose], questioned: Prose, *sides: Side) -> Verdict:
        """Judge a case whose two sides are ready, and read them again if they share a passage."""
        texts = [*known, questioned]
        if not self.keep_all and may_share_passage(sides[0].runs, sides[1].runs):
            first, last = self.examine(known, questioned)
            texts = [exhibit.prose for exhibit in (*first, last)]
            sides = self.side([exhibit.tokens for exhibit in first]), self.side([last.tokens])
        verdict, omitted = self.decide(*sides), left_out(texts)
        notes = [TRIMMED] if SHARED in omitted else []
        notes += notices("damaged_text", (note for text in texts for note in text.notes))
        warnings, code = verdict.warnings + notes, self.model.language.code
        return replace(verdict, warnings=warnings, left_out=omitted, language=code)

    def _side_of(self, texts: Sequence[Prose]) -> Side:
        """A text that stands in many cases is read once, memory allowing."""
        key = tuple(text.blanked() for text in texts)
        if (side := self._sides.get(key)) is None:
            side = self.side(list(self.model.language.annotate(key)))
            self._sides[key] = side = replace(side, style=None)  # its profile is enough
            self._remembered += sum(map(len, key))
        while len(self._sides) > REMEMBERED_SIDES or self._remembered > REMEMBERED_CHARACTERS:
            del self._sides[oldest := next(iter(self._sides))]
            self._remembered -= sum(map(len, oldest))
        return side

    def decide_all(self, cases: Sequence[Case]) -> Iterator[Verdict]:
        """Judge each case on its own, with its texts as they are."""
        for known, questioned in track(cases, "Judging"):
            yield self.verify(list(map(Prose, known)), Prose(questioned))
