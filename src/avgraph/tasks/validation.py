"""How often the verifier is right on a user's own texts, with intervals over their writers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from avgraph.base.errors import AvgraphError, counted
from avgraph.corpus.records import Corpus
from avgraph.evidence.likelihood import probability
from avgraph.evidence.measures import cllr, error_rates, minimum_cllr, pan_measures
from avgraph.evidence.notices import REFUSALS, Notice, Warned, notices
from avgraph.evidence.resampling import (
    jackknife_weights,
    share_with_unmet_authors,
    with_interval,
)
from avgraph.models.verifier import Model
from avgraph.tasks.choice import Choice
from avgraph.tasks.trials import MOST_WRITERS, Trial, Trials

Interval = tuple[float, float]


@dataclass(frozen=True)
class Validation(Warned):
    """What `verify` said in cases whose truth is known. Declined cases count, with a ratio of 1.

    Attributes:
        cases: Half have a questioned text by the known texts' writer, and half a stranger's.
        writers: The number whose texts were the known ones.
        known_texts: Their mean number in a case.
        auc: How often a true writer's case has a higher ratio than a stranger's.
        cllr: The cost of the ratios. 0 is perfect, and 1 or more is of no use.
        cllr_min: What is left of it after the best calibration for these very cases.
        decided: The share of cases that got "same author" or "different authors".
        false_same: The share of strangers who were called the same author.
        false_different: The share of true writers who were called different.
        intervals: The 95% interval of each of those six, over writers.
        declined: The number of cases that got no answer.
        declined_codes: The number of them for each reason. A case may have several.
        declined_reasons: Each of those codes in words.
        warnings: On the corpus and the reference. `codes` has a word for each.
        model: Which model it was.
        log10_lrs: Those of the "same" and of the "different" writers' cases, in rising order.
    """

    cases: int
    writers: int
    known_texts: float
    auc: float
    cllr: float
    cllr_min: float
    decided: float
    false_same: float
    false_different: float
    intervals: dict[str, Interval]
    declined: int
    declined_codes: dict[str, int]
    declined_reasons: dict[str, str]
    warnings: list[Notice]
    model: str
    log10_lrs: dict[str, list[float]] = field(repr=False)


def validate_corpus(
    choice: Choice, corpus: Corpus, reference: Corpus, known_texts: int
) -> tuple[Validation, Model]:
    if known_texts < 1:
        raise AvgraphError(f"A case needs at least one known text, not {known_texts}.")
    drawn = Trials(choice, corpus.documents, reference.documents, known_texts)
    trials = drawn.run()
    warnings = drawn.warnings + notices("skipped_texts", corpus.notes + reference.notes)
    return summarise(trials, warnings, drawn.scorer.model.origin), drawn.scorer.model


def summarise(trials: Sequence[Trial], warnings: Sequence[Notice], model: str) -> Validation:
    same = np.array([trial.same for trial in trials])
    ratios = np.array([trial.verdict.log10_lr for trial in trials])
    authors = np.array([trial.writers for trial in trials])
    writers = len(set(authors[:, 0]))
    rows = [_measures(same, ratios, w) for w in jackknife_weights(authors, same, MOST_WRITERS)]
    values = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    refusals = [
        {w.code: str(w) for w in trial.verdict.warnings if w.code in REFUSALS} for trial in trials
    ]
    counts = Counter[str](code for refusal in refusals for code in refusal)
    warnings = list(dict.fromkeys(warnings))
    if unlike := sum("unlike_reference" in trial.verdict.codes for trial in trials):
        cause = f"The reference was set aside in {counted(unlike, 'case')}, as unlike the case."
        warnings.append(Notice("unlike_reference", cause))
    return Validation(
        cases=len(trials),
        writers=writers,
        known_texts=float(np.mean([trial.known_texts for trial in trials])),
        **rows[0],
        intervals={name: _interval(name, values[name], writers) for name in values},
        declined=sum(map(bool, refusals)),
        declined_codes=dict(counts.most_common()),
        declined_reasons={code: words for refusal in refusals for code, words in refusal.items()},
        warnings=warnings,
        model=model,
        log10_lrs={
            "same": sorted(ratios[same].tolist()),
            "different": sorted(ratios[~same].tolist()),
        },
    )


def _measures(same: np.ndarray, ratios: np.ndarray, weights: np.ndarray) -> dict[str, float]:
    rates = error_rates(ratios, same, weights)
    return {
        "auc": pan_measures(same, probability(ratios), weights)["auc"],
        "cllr": cllr(same, ratios, weights),
        "cllr_min": minimum_cllr(same, ratios, weights),
        "decided": 1 - rates["inconclusive"],
        "false_same": rates["false_same"],
        "false_different": rates["false_different"],
    }


def _interval(name: str, values: np.ndarray, writers: int) -> Interval:
    """Cllr alone has no upper end."""
    is_share = name != "cllr"
    _, low, high = share_with_unmet_authors(values, writers) if is_share else with_interval(values)
    if low is None or high is None:
        raise AvgraphError("One writer stands in every stranger's case. Add texts by others.")
    return max(low, 0.0), high
