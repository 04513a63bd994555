"""Train the verifier: an encoder on all authors, calibrated by encoders that left some out."""

import logging
import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.corpus.folds import author_folds, kinds_of
from avgraph.corpus.records import Document
from avgraph.corpus.usable import by_author
from avgraph.evidence.calibration import Calibration, Fit, Transfer
from avgraph.evidence.caution import STRONGEST
from avgraph.evidence.domain import Domain, divergences, windows_within
from avgraph.evidence.likelihood import fit_log_ratio, supported_bounds
from avgraph.evidence.record import TrackRecord
from avgraph.evidence.reference import ReferenceRule
from avgraph.evidence.style import under
from avgraph.models.verifier import Limits, Model
from avgraph.training.encoder import Groundwork
from avgraph.training.settings import VerifierSettings
from avgraph.training.trials import Trial, run_trials

log = logging.getLogger(__name__)
TEXTS_EACH = 8  # the fewest of one author that are kept when a corpus is too large
LEAST_KINDS, LEAST_AUTHORS_A_KIND = 6, 15  # for a model that is meant for any kind of text
LONGEST_SIDE = 2500  # tokens
# Of held-out cases, the shares below `Domain.onset` and `Domain.limit`.
OWN_DOMAIN, ANY_DOMAIN = (0.6, 0.9), (0.99, 0.999)


def manageable(texts: list[Document], most: int, seed: int) -> list[Document]:
    """Return at most `most` texts, drawn evenly from as many authors as can have several each."""
    if len(texts) <= most:
        return texts
    generator = random.Random(seed)
    groups = sorted(by_author(texts).values(), key=lambda group: -min(len(group), TEXTS_EACH))
    room = np.cumsum([min(len(group), TEXTS_EACH) for group in groups]) <= most
    shuffled = [generator.sample(group, len(group)) for group in groups[: room.sum()]]
    turns = sorted((turn, text.doc_id) for group in shuffled for turn, text in enumerate(group))
    kept = {doc_id for _, doc_id in turns[:most]}
    log.warning(
        "Note: the verifier uses %d of %d texts (`verifier.max_texts`).", len(kept), len(texts)
    )
    return [text for text in texts if text.doc_id in kept]


def train_verifier(
    documents: list[Document], settings: VerifierSettings, min_tokens: int, seed: int, corpus: str
) -> Model:
    documents = manageable(documents, settings.max_texts, seed)
    folds, kinds = _folds(documents, settings.folds)
    ground, everything = Groundwork(documents, settings, seed), np.arange(len(documents))
    trials: list[Trial] = []
    novelties: dict[int, dict[int, np.ndarray]] = {}
    for held_out in track(folds, "Calibrating on held-out authors"):
        others = np.setdiff1d(everything, held_out)
        encoder = ground.fit_encoder(others)
        common = ground.common_directions(encoder, others)
        for kind in np.unique(kinds[held_out]):
            trials += run_trials(ground, encoder, common, held_out[kinds[held_out] == kind])
        for row in {row for trial in trials for row in trial.rows} - novelties.keys():
            found = ground.features[row].occurrences
            novelties[row] = {
                w: divergences(encoder.counts, found, w) for w in windows_within(found)
            }
    if not any(trial.ordinary for trial in trials):
        raise AvgraphError("No held-out author has two texts and a stranger. Add authors or texts.")

    any_kind, authors = bool(kinds.any()), len({document.author for document in documents})
    fit = fit_calibration(trials, authors, any_kind)
    ordinary = [trial for trial in trials if trial.ordinary]
    rows, pairs = np.unique([trial.rows for trial in ordinary], return_inverse=True)
    ratios = np.array([_restrained(fit, trial) for trial in ordinary])
    same = np.array([trial.same for trial in ordinary])
    encoder = ground.fit_encoder(everything)
    return Model(
        ground.language,
        encoder,
        Calibration(encoder, ground.common_directions(encoder, everything), fit),
        ReferenceRule(against=0.9) if any_kind else ReferenceRule(),
        Domain.fit([novelties[row] for row in rows], pairs, ANY_DOMAIN if any_kind else OWN_DOMAIN),
        Limits(min_tokens=min_tokens, highest=fit.highest),
        TrackRecord.measure(
            ratios, same, kinds[rows[pairs[:, 0]]], corpus, authors, len(documents)
        ),
        settings.model_dump(mode="json") | {"seed": seed},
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
    fit = Fit(means=evidence.mean(0).tolist(), weights=[0] * 24, longest=longest)
    terms = np.array(list(map(fit.terms, cases)))
    # Cases share their authors, so few authors bear out less than their many cases suggest.
    weights = fit_log_ratio(terms, same, freedom=min(1, 10 * authors / len(trials)))
    lowest, highest = np.clip(
        supported_bounds(terms @ weights, same, authors), -STRONGEST, STRONGEST
    )
    transfer = Transfer() if any_kind else None
    learnt = {"weights": weights.tolist(), "lowest": lowest, "highest": highest}
    return Fit.model_validate(dict(fit) | learnt | {"transfer": transfer})


def _restrained(fit: Fit, trial: Trial) -> float:
    return under(fit.log10_lr(trial.findings), fit.ceilings(trial.findings))
