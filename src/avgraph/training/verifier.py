"""Train the verifier: an encoder on all authors, calibrated by encoders that left some out."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.corpus.folds import author_folds, kinds_of
from avgraph.corpus.records import Document
from avgraph.corpus.usable import by_author, manageable
from avgraph.evidence.calibration import Calibration, Fit, Transfer
from avgraph.evidence.caution import STRONGEST
from avgraph.evidence.domain import Domain, divergences, windows_within
from avgraph.evidence.likelihood import fit_log_ratio, supported_bounds
from avgraph.evidence.record import Band, TrackRecord, bands
from avgraph.evidence.reference import ReferenceRule
from avgraph.evidence.style import under
from avgraph.lang.detection import ENGLISH
from avgraph.models.verifier import Limits, Model
from avgraph.training.encoder import Groundwork
from avgraph.training.settings import VerifierSettings
from avgraph.training.trials import Trial, run_trials

LEAST_KINDS, LEAST_AUTHORS_A_KIND = 6, 15  # for a model that is meant for any kind of text
LONGEST_SIDE = 2500  # tokens
MOST_TYPES = 10  # that a model's record names
# Of held-out cases, the shares below `Domain.onset` and `Domain.limit`.
OWN_DOMAIN, ANY_DOMAIN = (0.6, 0.9), (0.99, 0.999)


def train_verifier(
    documents: list[Document],
    settings: VerifierSettings,
    min_tokens: int,
    seed: int,
    corpus: str,
    language: str = ENGLISH,
) -> Model:
    documents = manageable(documents, settings.max_texts, seed)
    folds, kinds = _folds(documents, settings.folds)
    sources = [
        {text.source or text.doc_id for text in own} for own in by_author(documents).values()
    ]
    apart = sum(len(own) > 1 for own in sources) >= len(folds)
    rehearsal = Rehearsal(Groundwork(documents, settings, seed, language), folds, kinds, apart)
    fit = fit_calibration(rehearsal.trials, rehearsal.authors, any_kind := bool(kinds.any()))
    rule = ReferenceRule(against=0.9) if any_kind else ReferenceRule()
    domain = ANY_DOMAIN if any_kind else OWN_DOMAIN
    return rehearsal.model(fit, rehearsal.record(fit, corpus), rule, domain, min_tokens)


class Rehearsal:
    """Cases by each fold's authors, put to an encoder that was fitted without them."""

    def __init__(
        self, ground: Groundwork, folds: list[np.ndarray], kinds: np.ndarray, apart: bool = False
    ) -> None:
        self.ground, self.kinds, self.everything = ground, kinds, np.arange(len(kinds))
        self.authors = len({document.author for document in ground.documents})
        self.trials: list[Trial] = []
        self.novelties: dict[int, dict[int, np.ndarray]] = {}
        for held_out in track(folds, "Calibrating on held-out authors"):
            others = np.setdiff1d(self.everything, held_out)
            encoder = ground.fit_encoder(others)
            common = ground.common_directions(encoder, others)
            for kind in np.unique(kinds[held_out]):
                rows = held_out[kinds[held_out] == kind]
                self.trials += run_trials(ground, encoder, common, rows, apart)
            for row in {row for trial in self.trials for row in trial.rows} - self.novelties.keys():
                found = ground.features[row].occurrences
                self.novelties[row] = {
                    w: divergences(encoder.counts, found, w) for w in windows_within(found)
                }
        self.ordinary = [trial for trial in self.trials if trial.ordinary]
        if not self.ordinary:
            raise AvgraphError(
                "No held-out author has two texts and a stranger. Add authors or texts."
            )

    def record(self, fit: Fit, corpus: str) -> TrackRecord:
        documents = self.ground.documents
        types = Counter(filter(None, (document.discourse_type for document in documents)))
        rows = ((_restrained(fit, t), t.same, self.kinds[t.rows[0]]) for t in self.ordinary)
        ratios, same, kinds = map(np.array, zip(*rows, strict=True))
        return TrackRecord.measure(
            *(ratios, same, kinds, corpus, self.authors, len(documents)),
            types=[name for name, _ in types.most_common(MOST_TYPES)],
            bands=_bands(fit, [trial for trial in self.trials if not trial.matched]),
        )

    def model(
        self,
        fit: Fit,
        record: TrackRecord,
        rule: ReferenceRule,
        domain: tuple[float, float],
        min_tokens: int,
    ) -> Model:
        """Fit the encoder on all authors, and put it together with the rest."""
        ground, encoder = self.ground, self.ground.fit_encoder(self.everything)
        rows, pairs = np.unique([trial.rows for trial in self.ordinary], return_inverse=True)
        return Model(
            ground.language,
            encoder,
            Calibration(encoder, ground.common_directions(encoder, self.everything), fit),
            rule,
            Domain.fit([self.novelties[row] for row in rows], pairs, domain),
            Limits(min_tokens=min_tokens, highest=fit.highest),
            record,
            ground.settings.model_dump(mode="json") | {"seed": ground.seed},
        )


def _folds(documents: Sequence[Document], count: int) -> tuple[list[np.ndarray], np.ndarray]:
    """Return the rows to hold out in turn, and each row's kind.

    A corpus of many kinds is held out a few whole kinds at a time. Any other is one kind, 0.
    """
    kinds = kinds_of(documents)
    authors = Counter(
        dict(zip((document.author for document in documents), kinds, strict=True)).values()
    )
    if sum(size >= LEAST_AUTHORS_A_KIND for size in authors.values()) < LEAST_KINDS:
        return author_folds(documents, count), np.zeros_like(kinds)
    order = [kind for kind, _ in authors.most_common()]
    dealt = (order[turn::count] for turn in range(min(count, len(order))))
    return [np.flatnonzero(np.isin(kinds, some)) for some in dealt], kinds


def fit_calibration(trials: Sequence[Trial], authors: int, any_kind: bool) -> Fit:
    cases, same = [trial.findings for trial in trials], np.array([trial.same for trial in trials])
    evidence = np.array([case.evidence for case in cases])
    longest = min(int(np.quantile([case.tokens for case in cases], 0.99)), LONGEST_SIDE)
    means = evidence.mean(0).tolist()
    fit = Fit(means=means, weights=[0] * 24, grammar_weights=[0] * 8, longest=longest)
    terms, grammar = (np.array(list(map(of, cases))) for of in (fit.terms, fit.grammar_terms))
    # Cases share their authors, so few authors bear out less than their many cases suggest.
    freedom = min(1, 10 * authors / len(trials))
    weights = fit_log_ratio(terms, same, freedom)
    lowest, highest = np.clip(
        supported_bounds(terms @ weights, same, authors), -STRONGEST, STRONGEST
    )
    transfer = Transfer() if any_kind else None
    learnt = {"weights": weights.tolist(), "lowest": lowest, "highest": highest}
    learnt |= {"grammar_weights": fit_log_ratio(grammar, same, freedom).tolist()}
    return Fit.model_validate(dict(fit) | learnt | {"transfer": transfer})


def _bands(fit: Fit, trials: Sequence[Trial]) -> list[Band]:
    rows = (
        (_restrained(fit, t), t.same, t.findings.evidence.several, min(t.findings.tokens))
        for t in trials
    )
    return bands(*map(np.array, zip(*rows, strict=True)))


def _restrained(fit: Fit, trial: Trial) -> float:
    return under(fit.log10_lr(trial.findings), fit.ceilings(trial.findings))
