"""Train the verifier: an encoder on all authors, and a backend on trials by unseen ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.corpus.folds import author_folds, kinds_of
from avgraph.corpus.records import Document
from avgraph.corpus.usable import by_author, manageable
from avgraph.evidence.decision import Backend
from avgraph.evidence.record import TrackRecord
from avgraph.lang.detection import ENGLISH
from avgraph.models.portable import english_kind_space
from avgraph.models.verifier import Model
from avgraph.training.backend import BackendFit, outcomes
from avgraph.training.columns import Columns, Trial, as_columns
from avgraph.training.encoder import Groundwork
from avgraph.training.front import Front, fit_front, uncalibrated, usual_divergences
from avgraph.training.guard import fit_guards, refitted
from avgraph.training.settings import VerifierSettings
from avgraph.training.trials import trials_of

MOST_TYPES = 10  # that a model's record names


def train_verifier(
    documents: list[Document],
    settings: VerifierSettings,
    min_tokens: int,
    seed: int,
    corpus: str,
    language: str = ENGLISH,
) -> Model:
    documents = manageable(documents, settings.max_texts, seed)
    front, trials = cross_validate(documents, settings, seed, language)
    model = uncalibrated(front, settings, min_tokens, seed)
    columns = as_columns(trials)
    fit = BackendFit(columns, settings.hidden_units)
    alone = fit.alone(language == ENGLISH)
    own = {
        "alone": alone,
        "guard": refitted(model.backend.guard, alone, columns),
        "outliers": fit.outliers(settings.outliers),
        "grammar": fit.grammar(),
    }
    return calibrated(model, model.backend.model_copy(update=own), columns, documents, corpus)


def fit_backends(
    model: Model, trials: Columns, imitated: Columns | None, settings: VerifierSettings
) -> tuple[Backend, Backend]:
    """Return the model's own backend, and the portable one that serves other encoders."""
    fit = BackendFit(trials, settings.hidden_units)
    alone = fit.alone(model.language.code == ENGLISH)
    if imitated:
        guard, portable_guard = fit_guards(alone, trials, imitated)
    else:
        guard = portable_guard = refitted(model.backend.guard, alone, trials)
    own = Backend(
        alone=alone,
        outliers=fit.outliers(settings.outliers),
        grammar=fit.grammar(),
        with_reference=fit.with_reference(is_portable=False),
        guard=guard,
    )
    relative = fit.with_reference(is_portable=True)
    portable = Backend(
        alone=None, outliers=None, grammar=None, with_reference=relative, guard=portable_guard
    )
    return own, portable


def calibrated(
    model: Model, backend: Backend, trials: Columns, documents: Sequence[Document], corpus: str
) -> Model:
    types = Counter(filter(None, (document.discourse_type for document in documents)))
    record = TrackRecord(
        corpus=corpus,
        authors=len({document.author for document in documents}),
        texts=len(documents),
        types=tuple(name for name, _ in types.most_common(MOST_TYPES)),
        alone=outcomes(backend, trials, with_reference=False),
        with_reference=outcomes(backend, trials, with_reference=True),
        measured_by=None,
    )
    return replace(model, backend=backend, record=record)


def cross_validate(
    documents: list[Document], settings: VerifierSettings, seed: int, language: str
) -> tuple[Front, list[Trial]]:
    """Return the front end of all authors, and each fold's trials by one fitted without them."""
    folds = author_folds(documents, settings.folds)
    ground = Groundwork(documents, settings, seed, language)
    everything = np.arange(len(documents))
    fronts = [fit_front(ground, np.setdiff1d(everything, rows)) for rows in track(folds, "Folds")]
    held_out = [[documents[row] for row in rows] for rows in folds]
    usual = usual_divergences(zip(fronts, held_out, strict=True))
    space = english_kind_space() if language == ENGLISH else None
    kinds = kinds_of(documents)
    sources = ({text.source or id(text) for text in own} for own in by_author(documents).values())
    has_sources = sum(len(own) > 1 for own in sources) >= len(folds)
    trials: list[Trial] = []
    for front, rows in track(list(zip(fronts, folds, strict=True)), "Trying unseen authors"):
        by_kind = {
            f"{language} {kind}": [documents[row] for row in rows[kinds[rows] == kind]]
            for kind in np.unique(kinds[rows])
        }
        tried = replace(front, usual=usual, kind_space=space)
        for kind in by_kind:
            trials += trials_of(tried, by_kind, kind, settings, seed, has_sources)
    if not any(trial["condition"] == "plain" for trial in trials):
        raise AvgraphError("No held-out author has two texts and a stranger. Add authors or texts.")
    return replace(fit_front(ground, everything), usual=usual, kind_space=space), trials
