"""Fit the model of a sequence, stage by stage, on what the stages before make of the trials."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from avgraph.base.progress import track
from avgraph.evidence.boundaries import Columns
from avgraph.evidence.calibration import Regression
from avgraph.evidence.likelihood import probability
from avgraph.evidence.sequence import Changes, Expert, Naming, SequenceModel, log_odds
from avgraph.tasks.changes import default_prior, find_changes, has_short_turns
from avgraph.tasks.rolling import Known, chain, find_leaders, standard_scores
from avgraph.tasks.suspects import suspects
from avgraph.training.regression import fit_regression
from avgraph.training.sequence_trials import Trial

LENGTHS = ("shorter", "longer")  # a regression takes these apart from its measures
# The measures whose names have one of these are left to the other expert. Keyboards would tell
# editions apart in the trials, and no writers in a book.
NOT_FOR_SHORT_TURNS = ("company", "middle", "far", "peak", "pull")
NOT_FOR_LONG_TURNS = (
    "keyboards boundaries _min _mean _max question digits sentence_length_before commas "
    "sentence_length_after marks_before marks_after capitals_before capitals_after "
    "company_usual company_adjacent company_centred company_near"
).split()
SHARPNESSES = np.geomspace(0.05, 2, 12)
FALSE_DIVISION = 0.1  # the share of the trials by one writer that may be divided

Stated = tuple[Trial, float, float]  # with one of its priors, and its weight under that


def fit_sequence(trials: Sequence[Trial]) -> SequenceModel:
    changes = fit_changes(trials)
    return SequenceModel(changes=changes, naming=fit_naming(changes, trials))


def fit_changes(trials: Sequence[Trial]) -> Changes:
    short: list[Stated] = []
    long: list[Stated] = []
    for trial in trials:
        for prior in trial.priors:
            stated = (
                trial,
                prior or default_prior(trial.text.sizes),
                trial.weight / len(trial.priors),
            )
            (short if has_short_turns(trial.text.sizes, prior) else long).append(stated)
    long_turns = _expert(long, NOT_FOR_LONG_TURNS, units=3, penalty=3e-4)
    suspect, sure = _suspect(long, long_turns)
    return Changes(
        short_turns=_expert(short, NOT_FOR_SHORT_TURNS, units=4, penalty=1e-3),
        long_turns=long_turns,
        suspect=suspect,
        sure=sure,
    )


def _expert(trials: Sequence[Stated], without: Sequence[str], units: int, penalty: float) -> Expert:
    blocks = [
        trial.text.measures
        | _repeated(len(trial.changes), prior=log_odds(prior), weight=weight)
        | {"truth": trial.changes}
        for trial, prior, weight in trials
    ]
    columns = _joined(blocks)
    kept = {name: x for name, x in columns.items() if not any(part in name for part in without)}
    least, greatest = np.quantile(columns["prior"], [0.01, 0.99]).round(3)
    return Expert(regression=_fit(kept, penalty, units), priors=(least, greatest))


def _suspect(trials: Sequence[Stated], expert: Expert) -> tuple[Regression, float]:
    """Also return the chance above which few texts by one writer have a suspect."""
    rows, owners = [], []
    for number, (trial, prior, _) in enumerate(track(trials, "Weighing suspects")):
        chances = probability(expert(trial.text.measures, prior))
        for suspect in suspects(trial.text, chances, prior):
            rows.append(suspect.measures | {"truth": trial.changes[suspect.boundaries].any()})
            owners.append(number)
        trial.text.forget()
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    regression = _fit(columns | {"weight": np.ones(len(rows))}, 7e-4, units=5)
    strongest = np.zeros(len(trials))
    np.maximum.at(strongest, owners, probability(regression(columns)))
    has_one_writer = [not trial.changes.any() for trial, *_ in trials]
    sure = np.quantile(strongest[has_one_writer], 1 - FALSE_DIVISION)
    return regression, round(float(np.clip(sure, 0.5, 0.99)), 3)


def fit_naming(changes: Changes, trials: Sequence[Trial]) -> Naming:
    found = [
        (trial, trial.known, *find_changes(changes, trial.text, None)[:2])
        for trial in track(trials, "Finding changes")
        if trial.known
    ]

    def accuracy(sharpness: float) -> float:
        """The chain only has to pick the leaders, whose chances are fitted after it."""
        total = 0.0
        for trial, known, chances, _ in found:
            states = chain(trial.text, standard_scores(trial.text), chances, sharpness).states
            total += np.mean(trial.authors == np.take(known.names, states.argmax(1)))
        return total

    sharpness = round(float(max(SHARPNESSES, key=accuracy)), 3)
    blocks: list[dict[str, Any]] = []
    for trial, known, chances, cuts in track(found, "Verifying passages"):
        posterior, _, measures = find_leaders(sharpness, trial.text, chances, cuts, known)
        writers = _writers(trial, known)
        trial.text.forget()
        blocks.append(
            measures
            | _repeated(len(writers), weight=1 / len(writers))
            | {"insider": writers.any(1)}
            | {"truth": writers[np.arange(len(writers)), posterior.states.argmax(1)]}
        )
    columns = _joined(blocks)
    is_insider = columns.pop("insider")
    return Naming(
        sharpness=sharpness,
        outsider=_fit(columns | {"truth": ~is_insider}, 3e-3),
        leader=_fit({name: column[is_insider] for name, column in columns.items()}, 3e-3),
    )


def _writers(trial: Trial, known: Known) -> np.ndarray:
    """Return [paragraphs, candidates]: who wrote which."""
    return trial.authors[:, None] == np.array(known.names)


def _repeated(count: int, **values: Any) -> Columns:
    return {name: np.full(count, value) for name, value in values.items()}


def _joined(blocks: Sequence[Mapping[str, np.ndarray]]) -> Columns:
    return {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}


def _fit(columns: Columns, penalty: float, units: int = 0) -> Regression:
    """Beside the measures, `columns` has each row's `truth` and `weight`."""
    names = [name for name in columns if name not in (*LENGTHS, "truth", "weight")]
    if not units:  # a network is given these anyway
        names += ["reliability", "least_reliability"]
    truth, weights = columns["truth"], columns["weight"]
    return fit_regression(columns, names, truth, penalty, units, weights=weights)
