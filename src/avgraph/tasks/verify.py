"""Judge cases with a trained model, and doubt the answer where there is reason to."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import numpy as np

from avgraph.base.errors import counted
from avgraph.base.progress import track
from avgraph.corpus.records import Case
from avgraph.evidence.caution import TELLING
from avgraph.evidence.likelihood import bounded, probability
from avgraph.evidence.overlap import identity, shared_share, word_runs
from avgraph.evidence.style import Ceiling, Scale, Style, under
from avgraph.evidence.verdict import Verdict, verdict_for
from avgraph.lang.tokens import Tokens
from avgraph.models.verifier import Model
from avgraph.tasks.reference_texts import read_reference

SIDES_AT_ONCE, BATCH = 1200, 20
SHORT = 200  # tokens

OTHER_LANGUAGE = (
    "A text does not look like {0} prose. The model is for {0}, so there is no verdict."
)
NO_FEATURES = "A text shares no feature with the model's vocabulary, so there is no verdict."
OUTSIDE_DOMAIN = (
    "These texts are of another kind than the model's training texts, which can make strangers "
    "look alike, so the answer is weakened. Give --reference a few dozen texts of the same kind, "
    "by other writers."
)
TRY_BUILTIN = " Or try --model builtin, which was trained on many kinds."
OVERLAP = (
    "The known and questioned texts overlap: they are the same, or share long passages. "
    "Anyone can copy, so remove what they share and ask again."
)


@dataclass(frozen=True)
class Side:
    """The known texts together, or the questioned one."""

    profile: Any  # the scale's; None if the side cannot be judged
    too_short: bool = False
    warnings: tuple[str, ...] = ()
    in_language: bool = True
    novelty: float = 0
    runs: np.ndarray = field(default_factory=lambda: np.zeros(0))


class Judge:
    def __init__(
        self, model: Model, reference: Sequence[str] = (), case_texts: Sequence[str] = ()
    ) -> None:
        """Weigh by the reference texts, if there are any, but not by those of the cases."""
        self.model = model
        self.reference, self.notes = read_reference(model, reference, case_texts)
        self.scale: Scale = self.reference or model.calibration
        self._other_language = OTHER_LANGUAGE.format(model.language.name)

    def long_enough(self, texts: Sequence[Tokens]) -> list[Tokens]:
        """Return each distinct text that has enough tokens, in an order of their own."""
        distinct = {identity(t): t for t in texts if len(t) >= self.model.limits.min_tokens}
        return [distinct[key] for key in sorted(distinct)]

    def side(self, given: Sequence[Tokens]) -> Side:
        model, texts = self.model, self.long_enough(given)
        limit = f"under the minimum of {model.limits.min_tokens} tokens"
        if not texts:
            return Side(None, too_short=True, warnings=(f"A text is too short: {limit}.",))
        encoder, language = model.encoder, model.language
        found = list(map(encoder.features, texts))
        novelties = [model.domain.novelty(encoder.counts, each.occurrences) for each in found]
        novelty = float(np.average(novelties, weights=list(map(len, found))))
        in_language = all(map(language.recognises, texts))
        if not in_language and novelty > model.domain.limit:  # else it may be the corpus's slang
            return Side(None, warnings=(self._other_language,))
        if not any(encoder.counts.scale[each.occurrences.features].any() for each in found):
            return Side(None, warnings=(NO_FEATURES,))
        both = zip(found, map(language.register, texts), strict=True)
        style, warnings = Style.together([Style.of(encoder, *each) for each in both]), []
        if left_out := len(given) - len(texts):
            warnings.append(f"Left out {counted(left_out, 'known text')}: repeated, or {limit}.")
        if style.tokens < SHORT:
            warnings.append(f"A side has under {SHORT} tokens, so the evidence can only be weak.")
        profile = self.scale.profile(style)
        return Side(profile, False, tuple(warnings), in_language, novelty, word_runs(texts))

    def decide(self, known: Side, questioned: Side) -> Verdict:
        warnings, limits = sorted({*known.warnings, *questioned.warnings}), self.model.limits
        if known.profile is None or questioned.profile is None:
            too_short = known.too_short or questioned.too_short
            return Verdict(0.5, 0.0, "too short" if too_short else "inconclusive", warnings)
        ratio = self.scale.weigh(known.profile, questioned.profile)
        doubts: list[str] = []
        if not self.reference:
            ratio, doubts = self._within_domain(ratio, (known.novelty + questioned.novelty) / 2)
        if not (known.in_language and questioned.in_language):
            doubts.append(self._other_language)
            ratio = float(bounded(ratio, -limits.doubtful, limits.doubtful))
        ceilings = self.scale.ceilings(known.profile, questioned.profile)
        if shared_share(known.runs, questioned.runs) > limits.most_overlap:
            doubts.append(OVERLAP)
            ceilings += [Ceiling(limits.if_overlapping, OVERLAP)] if limits.if_overlapping else []
        answer = under(ratio, ceilings)
        if answer < TELLING <= ratio and (lowest := min(ceilings)).log10_lr < 1:
            doubts += [] if lowest.cause in doubts else [lowest.cause]
        answer = 0.0 if abs(answer) < limits.abstention else answer
        verdict = verdict_for(answer, bool(doubts))
        return Verdict(float(probability(answer)), answer, verdict, doubts + warnings)

    def _within_domain(self, ratio: float, novelty: float) -> tuple[float, list[str]]:
        """Rein a ratio in as the case lies further from every text that the model was tried on."""
        domain, limits = self.model.domain, self.model.limits
        if novelty <= domain.onset:
            return ratio, []
        ends = max(limits.highest, limits.doubtful), limits.doubtful
        most = float(np.interp(novelty, [domain.onset, domain.limit], ends))
        reined = float(bounded(ratio, -most, most))
        declined = novelty > domain.limit or abs(reined) < TELLING <= abs(ratio)
        cure = OUTSIDE_DOMAIN + (TRY_BUILTIN if self.model.record.kinds == 1 else "")
        return reined, [cure] if declined else []

    def decide_all(self, cases: Sequence[Case]) -> Iterator[Verdict]:
        """Judge each case on its own. A text that stands in many is read once, memory allowing."""
        done = 0
        while done < len(cases):
            wanted: dict[tuple[str, ...], None] = {}
            start = done
            while done < len(cases) and len(wanted) < SIDES_AT_ONCE:
                wanted |= {cases[done][0]: None, (cases[done][1],): None}
                done += 1
            groups = list(wanted)
            batches = [groups[at : at + BATCH] for at in range(0, len(groups), BATCH)]
            # Half of the work is in NumPy, which lets the other thread run.
            with ThreadPoolExecutor(2) as threads:
                read = chain.from_iterable(threads.map(self._sides, batches))
                sides = dict(zip(groups, track(read, "Reading texts", len(groups)), strict=True))
            for known, questioned in track(cases[start:done], "Judging"):
                yield self.decide(sides[known], sides[questioned,])

    def _sides(self, groups: Sequence[Sequence[str]]) -> list[Side]:
        annotated = self.model.language.annotate(chain.from_iterable(groups))
        return [self.side(list(islice(annotated, len(texts)))) for texts in groups]
