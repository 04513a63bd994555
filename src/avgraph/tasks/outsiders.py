"""The chance that none of some candidates wrote a text, from each one's likelihood ratio."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from avgraph.corpus.records import Document
from avgraph.evidence.cohort import LEAST_TEXTS
from avgraph.evidence.likelihood import bounded, probability
from avgraph.evidence.quality import Side
from avgraph.lang.tokens import Tokens
from avgraph.models.verifier import Model
from avgraph.tasks.reference import MOST_TOKENS, Reference
from avgraph.tasks.verify import Scorer

LEADERS = 5  # of the ranking; the others add next to nothing
# The best of many fits an outsider too, so the ratio is divided by this power of their number.
# It is a logistic regression's weight, on the calibration authors with 2 to 40 candidates.
SELECTION = 0.32
MOST_KNOWN = 10  # texts of each
MOST_REFERENCE = 120  # pieces


class Outsiders:
    """Each candidate is verified, with the other candidates' texts as a named reference."""

    def __init__(
        self,
        model: Model,
        known: Sequence[Sequence[Tokens]],
        pieces: Sequence[Tokens],
        authors: np.ndarray,
        sources: np.ndarray,
    ) -> None:
        """`authors` gives each piece's place in `known`, and `sources` numbers their works."""
        self._known = known
        self._sides_of = lru_cache(maxsize=4 * LEADERS)(self._read)
        each = max(MOST_REFERENCE // len(known), 3)
        turns = np.arange(len(authors)) - np.searchsorted(authors, authors)
        spacing = np.ceil(np.bincount(authors) / each)[authors]
        rows = np.flatnonzero(turns % spacing == 0)[:MOST_REFERENCE]
        self._scorer = Scorer(model)
        if len(rows) >= LEAST_TEXTS:
            labels = [Document("", "", str(authors[row]), None, str(sources[row])) for row in rows]
            texts = [model.front.side(pieces[row]) for row in rows]
            self._scorer.reference = Reference(model, texts, labels)

    def _side(self, text: Tokens) -> Side:
        return self._scorer.model.front.side(text.part(0, min(len(text), MOST_TOKENS)))

    def _read(self, candidate: int) -> list[Side]:
        texts = self._known[candidate]
        return list(map(self._side, texts[:: len(texts) // (MOST_KNOWN + 1) + 1]))

    def _log10_lr(self, questioned: Side, candidate: int) -> float | None:
        """The other candidates are of the case's kind, so they are never set aside."""
        scorer = self._scorer
        measures = scorer.measure(self._sides_of(candidate), questioned, str(candidate))
        if "snorm" in measures:
            score = float(scorer.model.backend.with_reference.calibration.regression(measures))
            return scorer.adaptation(score) if scorer.adaptation else score
        decision = scorer.decide(measures)
        return None if "outside_domain" in decision.codes else decision.score

    def score(self, text: Tokens, candidate: int) -> float:
        """Return one candidate's log10 LR, before any margin, or 0 if nothing can be said."""
        return self._log10_lr(self._side(text), candidate) or 0.0

    def probability(self, text: Tokens, ranking: np.ndarray) -> float | None:
        """The prior odds of an outsider are even. `ranking` has each candidate's logit."""
        questioned, backend = self._side(text), self._scorer.model.backend
        leaders = np.argsort(-ranking, kind="stable")[:LEADERS].tolist()
        scores = [self._log10_lr(questioned, candidate) for candidate in leaders]
        if None in scores:
            return None
        shares = np.exp(ranking - np.logaddexp.reduce(ranking))[leaders]
        ratio = shares @ 10 ** np.array(scores) / len(ranking) ** SELECTION
        limits = backend.alone or backend.with_reference.calibration
        log10_lr = bounded(np.log10(ratio), limits.lowest, limits.highest)
        return float(probability(-log10_lr))
