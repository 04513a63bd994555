"""Fit each part of a backend on trials, and measure the verdicts that it then gives."""

import re
from collections.abc import Sequence

import numpy as np

from avgraph.base.progress import track
from avgraph.evidence.calibration import Adaptation, Calibration, Margins, Regression, Term
from avgraph.evidence.cohort import WORDING
from avgraph.evidence.decision import Backend, Outliers, WithReference, decide
from avgraph.evidence.likelihood import STRONGEST, supported_bounds
from avgraph.evidence.record import Outcomes
from avgraph.training.columns import Columns, where
from avgraph.training.margins import fit_margins
from avgraph.training.regression import fit_regression
from avgraph.training.trials import ORDINARY

# The measures that each part weighs, beside the likeness in each part of the vector
FEW = (
    "common_likeness common_size known_common_size genre_gap word_length halves several cohesion"
).split()
MANY = (
    FEW
    + (
        "genre_likeness personal texts concentration absence_likeness capitals marks capitals_gap "
        "marks_gap word_length_gap personal_gap novelty_gap halves_gap"
    ).split()
)
RELATIVE = (
    "snorm subject_snorm wording_snorm cohesion_snorm nearest distance distance_gap drift "
    "cohort_error several texts"
).split()
FIT_OF_REFERENCE = ["distance", "distance_gap", "drift", "nearest", "cohort_error"]
CONDITIONS = "word_length personal capitals marks halves".split()
# With few authors, these directions are the authors' own, and differ from each fold's.
DIRECTIONS = ["common_size", "genre_likeness"]

FORMAL = 4.3  # the mean length of an English word or mark, from which prose is formal
LEAST_KINDS = 6  # for a model that is meant for kinds that it has not met
SET_ASIDE = 0.1  # the share of fitting references that may be taken for another kind
FOLDS = 4  # of authors, whose distances from the others give the limit for outliers
SLACK = 0.3  # of the mean variance, added along each axis of kinds for the writers not yet seen


class BackendFit:
    def __init__(self, trials: Columns, units: int) -> None:
        """`units` are those of each hidden layer. Without any, each part is linear."""
        self.trials = trials
        self.units = units
        self.authors = len(np.unique(trials["author"]))
        # Trials share their authors and kinds, and so bear out less than their number suggests.
        self.penalty = 0.002 + 0.1 / self.authors
        views = [name.removesuffix("_excess") for name in trials if name.endswith("_excess")]
        self.likenesses = [f"{view}_likeness" for view in views]
        self.novelties = [name for name in trials if name.endswith("_novelty")]
        self.measures = self.likenesses + (MANY + self.novelties if units else FEW)

    def _regression(self, trials: Columns, measures: Sequence[str]) -> Regression:
        powers = (0,) if self.units else (0, 1)
        return fit_regression(trials, measures, trials["same"], self.penalty, self.units, powers)

    def _calibration(
        self, trials: Columns, regression: Regression, margins: Margins
    ) -> Calibration:
        ratios = margins(regression(trials), trials)
        bounds = supported_bounds(ratios, trials["same"], self.authors)
        lowest, highest = np.clip(bounds, -STRONGEST, STRONGEST)
        return Calibration(regression=regression, margins=margins, lowest=lowest, highest=highest)

    def alone(self, is_english: bool) -> Calibration:
        trials = self.trials
        regression = self._regression(trials, self.measures)
        scores = regression(trials)
        kinds = np.unique(trials["kind"])
        if not is_english or len(kinds) < LEAST_KINDS:
            return self._calibration(trials, regression, fit_margins(trials, scores))
        unmet = scores.copy()
        for kind in track(kinds, "Leaving out formal kinds"):
            own = trials["kind"] == kind
            if np.mean(trials["word_length"][own] >= FORMAL) > 0.5:
                unmet[own] = self._regression(where(trials, ~own), self.measures)(
                    where(trials, own)
                )
        return self._calibration(trials, regression, fit_margins(trials, scores, FORMAL, unmet))

    def grammar(self) -> Regression:
        wording = [f"{view}_likeness" for view in WORDING]
        measures = [name for name in self.likenesses if name not in wording] + ["word_length"]
        trials = where(self.trials, self.trials["condition"] != "habit")
        return fit_regression(trials, measures, trials["same"], self.penalty, powers=(0, 1))

    def outliers(self, share: float) -> Outliers:
        """The limit lets through all but that `share` of each kind's cases."""
        trials = where(self.trials, self.trials["condition"] != "habit")
        axes = [name for name in trials if re.fullmatch(r"kind\d+", name)]
        measures = axes or self.novelties + CONDITIONS + (DIRECTIONS if self.units else [])
        found = _ellipsoid(trials, measures, axes)
        distances = found.distance(trials)
        if not axes:  # there, the slack allows for new writers
            folds = np.unique(trials["author"], return_inverse=True)[1] % FOLDS
            for held in (folds == fold for fold in np.unique(folds)):
                without = _ellipsoid(where(trials, ~held), measures, axes)
                distances[held] = without.distance(where(trials, held))
        kinds = (trials["kind"] == kind for kind in np.unique(trials["kind"]))
        limit = max(np.quantile(distances[own], 1 - share) for own in kinds)
        return found.model_copy(update={"limit": float(limit)})

    def with_reference(self, is_portable: bool) -> WithReference:
        """A portable one weighs only measures that mean the same for any encoder."""
        trials = where(self.trials, self.trials["reference"] != "")
        plain = where(trials, trials["condition"] != "habit")
        is_wrong = plain["reference"] == "wrong"
        unlike = fit_regression(plain, FIT_OF_REFERENCE, is_wrong, self.penalty)
        unlike = _shifted(unlike, -np.quantile(unlike(plain)[~is_wrong], 1 - SET_ASIDE))
        trials = where(trials, unlike(trials) <= 0)
        own = [] if is_portable else [*self.likenesses, *MANY, "centred_likeness", "spread"]
        regression = self._regression(trials, list(dict.fromkeys(RELATIVE + own)))
        calibration = self._calibration(trials, regression, fit_margins(trials, regression(trials)))
        trials = where(trials, trials["reference"] != "wrong")
        spread = _spread(trials, regression(trials))
        return WithReference(calibration=calibration, unlike=unlike, spread=spread)


def _ellipsoid(trials: Columns, measures: list[str], axes: list[str]) -> Outliers:
    values = np.column_stack([trials[name] for name in measures])
    covariance = np.cov(values.T)
    slack = SLACK * covariance.diagonal().mean() if axes else 0.02 * covariance.diagonal()
    covariance += np.eye(len(measures)) * (slack + 1e-6)
    whitening = np.linalg.inv(np.linalg.cholesky(covariance))
    rows = [row[: size + 1].tolist() for size, row in enumerate(whitening)]
    centre = values.mean(0).tolist()
    return Outliers(measures=measures, centre=centre, whitening=rows, background=axes, limit=0)


def _shifted(regression: Regression, offset: float) -> Regression:
    terms = [*regression.terms, Term(measure="one", power=0, weight=offset)]
    return regression.model_copy(update={"terms": terms})


def _spread(trials: Columns, scores: np.ndarray) -> tuple[float, float]:
    """Return how far each kind's own slope and offset lie from 1 and 0."""
    is_plain = trials["condition"] == "plain"
    found = []
    for kind in np.unique(trials["kind"][is_plain]):
        own = is_plain & (trials["kind"] == kind)
        writers = len(np.unique(trials["author"][own]))
        found.append(Adaptation.fit(scores[own], trials["same"][own], writers, (1, 1)))
    slope, offset = np.sqrt(np.mean(np.subtract(found, (1, 0)) ** 2, axis=0)) + 1e-3
    return slope, offset


def outcomes(backend: Backend, trials: Columns, with_reference: bool) -> Outcomes | None:
    """Put each ordinary trial to `decide`, with a reference of the right kind or with none."""
    rows = np.isin(trials["condition"], ORDINARY)
    if with_reference:
        rows &= trials["reference"] == "right"
    trials = where(trials, rows)
    if len(np.unique(trials["same"])) < 2:
        return None
    names = [name for name in trials if with_reference or name != "snorm"]
    cases = zip(*(trials[name].tolist() for name in names), strict=True)
    ratios = [decide(backend, dict(zip(names, case, strict=True))).log10_lr for case in cases]
    several = trials["several"] > 0
    return Outcomes.of(np.array(ratios), trials["same"], trials["kind"], several, trials["shorter"])
