"""Train a model for each of several languages, with one calibration for all.

Few of any one language's authors have two books, and pairs within a book would flatter.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.corpus.folds import author_folds, kinds_of
from avgraph.corpus.records import Document
from avgraph.corpus.usable import manageable
from avgraph.evidence.calibration import Fit, Transfer
from avgraph.evidence.caution import Caution
from avgraph.evidence.domain import Domain
from avgraph.evidence.reference import ReferenceRule
from avgraph.evidence.territory import Territory, position
from avgraph.models.verifier import Model
from avgraph.text.cleaning import text_id
from avgraph.training.encoder import Groundwork
from avgraph.training.settings import VerifierSettings
from avgraph.training.verifier import Rehearsal, fit_calibration

DOMAIN = 0.9, 0.99  # of held-out cases, the shares below `Domain.onset` and `Domain.limit`
# So few authors cannot show how far one writer's books may differ, so such ratios are cut.
TRANSFER = Transfer(
    caution=Caution(trust_for=(1, 1), trust_against=(0.8, 0.8), lone_for=0.9, lone_against=0.9),
    formal_handicap=0,
    unusual=(8, 9),
)


def train_languages(
    corpora: Mapping[str, list[Document]], settings: VerifierSettings, min_tokens: int, seed: int
) -> Iterator[Model]:
    """A model's record is of its own language, under a calibration that left that language out."""
    if len(corpora) < 2:
        raise AvgraphError("Setting `languages.corpora` needs two languages or more.")
    corpora = {
        code: manageable(
            [replace(text, doc_id=text_id(text.text)) for text in texts], settings.max_texts, seed
        )
        for code, texts in corpora.items()
    }
    rehearsals = {
        code: Rehearsal(
            Groundwork(documents, settings, seed, code),
            author_folds(documents, settings.folds),
            kinds_of(documents),
            apart=True,
        )
        for code, documents in track(corpora.items(), "Languages")
    }

    def calibration(without: str | None = None) -> Fit:
        chosen = [rehearsal for code, rehearsal in rehearsals.items() if code != without]
        trials = [trial for rehearsal in chosen for trial in rehearsal.trials]
        fit = fit_calibration(trials, sum(rehearsal.authors for rehearsal in chosen), False)
        return fit.model_copy(update={"transfer": TRANSFER})

    shared = calibration()
    for code, rehearsal in rehearsals.items():
        record = rehearsal.record(calibration(code), f"{rehearsal.ground.language.name} texts")
        model = rehearsal.model(shared, record, ReferenceRule(against=0.9), DOMAIN, min_tokens)
        territory = _territory(rehearsal, model.domain)
        yield replace(model, domain=model.domain.model_copy(update={"territory": territory}))


def _territory(rehearsal: Rehearsal, domain: Domain) -> Territory:
    ground, rows = rehearsal.ground, list(rehearsal.novelties)
    texts = ground.language.annotate(ground.documents[row].text for row in rows)
    places = {
        row: position(domain.standardised(rehearsal.novelties[row]), text)
        for row, text in zip(rows, texts, strict=True)
    }
    pairs = [trial.rows for trial in rehearsal.ordinary if trial.same]
    cases = [(places[a] + places[b]) / 2 for a, b in pairs]
    return Territory.fit(np.array(list(places.values())), rehearsal.kinds[rows], cases)
