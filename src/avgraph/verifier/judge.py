"""Judge cases with a trained model, and doubt the answer where there is reason to."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from avgraph.corpus.records import Case, text_id
from avgraph.errors import AvgraphError, counted
from avgraph.likelihood import bounded, probability
from avgraph.progress import track
from avgraph.tokens.checks import MOST_OVERLAP, is_english, shared_share, word_runs
from avgraph.tokens.tagging import Writing, read_writings
from avgraph.verifier.calibration import DOUBTFUL
from avgraph.verifier.model import Model
from avgraph.verifier.reference import LEAST_TEXTS, MOST_TEXTS, Reference
from avgraph.verifier.space import Style, evidence
from avgraph.verifier.verdict import Verdict, verdict_for

SIDES_AT_ONCE = 2500
SHORT = 200  # tokens

NOT_ENGLISH = (
    "A text does not look like English prose. The models are for English, so there is no verdict."
)
NO_FEATURES = "A text shares no feature with the model's vocabulary, so there is no verdict."
OUTSIDE_DOMAIN = (
    "These texts are of another kind than the model's training texts, which can make strangers "
    "look alike, so the answer is weakened. Give --reference a few dozen texts of the same kind, "
    "by other writers."
)
WRONG_REFERENCE = (
    "These texts resemble neither the reference texts nor the training texts, so the answer is "
    "weakened. Give --reference texts of the same kind as the case."
)
OVERLAP = (
    "The known and questioned texts overlap: they are the same, or share long passages. "
    "Anyone can copy, so remove what they share and ask again."
)


@dataclass(frozen=True)
class Side:
    """The known texts together, or the questioned one."""

    style: Style | None  # None if it cannot be judged
    too_short: bool = False
    warnings: tuple[str, ...] = ()
    english: bool = True
    novelty: float = 0
    like_reference: bool = False
    runs: np.ndarray = field(default_factory=lambda: np.zeros(0))


class Judge:
    def __init__(
        self, model: Model, reference: Sequence[str] = (), case_texts: Sequence[str] = ()
    ) -> None:
        """Adapt to the reference texts, if there are any, but not to those of the cases."""
        self.model = model
        self.notes: list[str] = []
        self.reference = self._adapt(reference, case_texts) if reference else None
        self.space = self.reference.space if self.reference else model.space

    def _adapt(self, texts: Sequence[str], case_texts: Sequence[str]) -> Reference:
        in_case = {_identity(writing) for writing in read_writings(list(set(case_texts)))}
        drawn = islice(read_writings(sorted(set(texts), key=text_id)), MOST_TEXTS + len(in_case))
        given = {_identity(writing): writing for writing in drawn}
        others = [given[identity] for identity in sorted(given.keys() - in_case)]
        usable = [w for w in others if len(w) >= self.model.min_tokens and is_english(w.tokens)]
        for number, reason in (
            (len(given) - len(others), "that the case itself holds"),
            (len(others) - len(usable), "for being too short or not English"),
            (
                len(set(texts)) - len(given) + len(usable[MOST_TEXTS:]),
                f"past the first {MOST_TEXTS}",
            ),
        ):
            if number:
                self.notes.append(f"Skipped {counted(number, 'reference text')} {reason}.")
        if len(usable) < LEAST_TEXTS:
            raise AvgraphError(
                f"The reference has {counted(len(usable), 'usable text')}, but needs "
                f"{LEAST_TEXTS}, and a few dozen are better. {' '.join(self.notes)}".strip()
            )
        encode = self.model.space.vocabulary.encode
        return Reference.fit(self.model, [encode(writing) for writing in usable[:MOST_TEXTS]])

    def long_enough(self, writings: Sequence[Writing]) -> list[Writing]:
        """Return each distinct text that has enough tokens, in an order of their own."""
        distinct = {_identity(w): w for w in writings if len(w) >= self.model.min_tokens}
        return [distinct[identity] for identity in sorted(distinct)]

    def side(self, given: Sequence[Writing]) -> Side:
        model, writings = self.model, self.long_enough(given)
        limit = f"under the minimum of {model.min_tokens} tokens"
        if not writings:
            return Side(None, too_short=True, warnings=(f"A text is too short: {limit}.",))
        passages = [self.space.vocabulary.encode(writing) for writing in writings]
        novelties = [model.domain.novelty(model.space, passage) for passage in passages]
        novelty = float(np.average(novelties, weights=list(map(len, passages))))
        english = all(is_english(writing.tokens) for writing in writings)
        if not english and novelty > model.domain.limit:  # else it may be the corpus's own slang
            return Side(None, warnings=(NOT_ENGLISH,))
        if not any(self.space.scale[passage.features].any() for passage in passages):
            return Side(None, warnings=(NO_FEATURES,))
        style, warnings = self.space.style(passages), []
        if left_out := len(given) - len(writings):
            warnings.append(f"Left out {counted(left_out, 'known text')}: repeated, or {limit}.")
        if style.tokens < SHORT:
            warnings.append(f"A side has under {SHORT} tokens, so the evidence can only be weak.")
        return Side(
            style,
            warnings=tuple(warnings),
            english=english,
            novelty=novelty,
            like_reference=bool(self.reference and self.reference.resembles(model, passages)),
            runs=word_runs([writing.tokens for writing in writings]),
        )

    def weigh(self, known: Style, questioned: Style) -> float:
        """Return the log10 LR, before any doubt or abstention."""
        calibration = self.model.calibration
        score = calibration.score(evidence(known, questioned))
        if self.reference:
            score = score * self.reference.slope + self.reference.shift
        ratio = calibration.log10_lr(score, np.array([known.tokens, questioned.tokens]))
        most = math.log10(self.reference.texts) if self.reference else math.inf
        return float(bounded(ratio, -most, most))

    def decide(self, known: Side, questioned: Side) -> Verdict:
        warnings = sorted({*known.warnings, *questioned.warnings})
        if known.style is None or questioned.style is None:
            too_short = known.too_short or questioned.too_short
            return Verdict(0.5, 0.0, "too short" if too_short else "inconclusive", warnings)
        ratio, doubts = np.array(self.weigh(known.style, questioned.style)), []
        novelty, domain = (known.novelty + questioned.novelty) / 2, self.model.domain
        if novelty > domain.onset and not (known.like_reference or questioned.like_reference):
            loosest = max(self.model.calibration.highest, DOUBTFUL)
            most = float(np.interp(novelty, [domain.onset, domain.limit], [loosest, DOUBTFUL]))
            ratio = bounded(ratio, -most, most)
            if novelty > domain.limit:
                doubts.append(WRONG_REFERENCE if self.reference else OUTSIDE_DOMAIN)
        if not (known.english and questioned.english):
            doubts.append(NOT_ENGLISH)
            ratio = bounded(ratio, -DOUBTFUL, DOUBTFUL)
        if shared_share(known.runs, questioned.runs) > MOST_OVERLAP:
            doubts.append(OVERLAP)
        answer = float(self.model.calibration.answer(ratio))
        verdict = verdict_for(answer, bool(doubts))
        return Verdict(float(probability(answer)), answer, verdict, doubts + warnings)

    def decide_all(self, cases: Sequence[Case]) -> Iterator[Verdict]:
        """Judge each case on its own. A text that stands in many is read once, memory allowing."""
        done = 0
        while done < len(cases):
            wanted: dict[tuple[str, ...], None] = {}
            start = done
            while done < len(cases) and len(wanted) < SIDES_AT_ONCE:
                wanted |= {cases[done][0]: None, (cases[done][1],): None}
                done += 1
            writings = read_writings([text for texts in wanted for text in texts])
            sides = {
                texts: self.side(list(islice(writings, len(texts))))
                for texts in track(wanted, "Reading texts")
            }
            for known, questioned in track(cases[start:done], "Judging"):
                yield self.decide(sides[known], sides[questioned,])


def _identity(writing: Writing) -> str:
    """Return one id for a text however it is typeset."""
    return text_id(" ".join(writing.tokens.words))
