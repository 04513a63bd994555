"""What the likeness among a stretch's pieces says for one cut, over all its divisions between two.

Two pieces' likeness is a level of the text's own, a part for each piece, more if they are near,
more again if one writer has both, and noise. All that is unknown is integrated out, so this needs
no scale of the encoder's. A writer who returns counts, as does one who goes on for long.
"""

from typing import NamedTuple

import numpy as np

PIECE_TOKENS = 450
NEAR = 800  # tokens, over which a scene or a subject fades
# Priors, in units of the paragraphs' noise: the spreads of the level, of what nearness adds and of
# a piece's own part, and what one writer may add.
LEVEL_SPREAD, NEARNESS_SPREAD, OWN_SPREAD, WRITER_EFFECTS = 5, 1, 0.3, (0.5, 1, 2)
PRIOR_PAIRS = 8  # how many pairs the paragraphs' noise is worth


class Pieces(NamedTuple):
    spans: np.ndarray  # [pieces, 2], in tokens; none crosses a cut
    likeness: np.ndarray  # [pieces, pieces], in units of noise


def log_factors(
    pieces: Pieces, places: np.ndarray, chances: np.ndarray, cut: int
) -> tuple[float, float]:
    """Return the log Bayes factors for a change at one of some places, and at any of them."""
    divisions = (np.arange(2 ** len(places))[:, None] >> np.arange(len(places))) & 1
    writers = divisions @ (places[:, None] <= pieces.spans[:, 0]) % 2
    likelihoods = _log_likelihoods(pieces, writers)
    priors = divisions @ np.log(chances / (1 - chances))

    def evidence(among: np.ndarray) -> float:
        total = np.logaddexp.reduce
        return float(total(likelihoods[among] + priors[among]) - total(priors[among]))

    is_cut, is_divided = divisions[:, cut] == 1, divisions.sum(1) > 0
    return evidence(is_cut) - evidence(~is_cut), evidence(is_divided) - evidence(~is_divided)


def _log_likelihoods(pieces: Pieces, writers: np.ndarray) -> np.ndarray:
    """`writers` is [divisions, pieces]. With a noise of unknown size, the law is Student's."""
    first, second = np.triu_indices(len(pieces.spans), 1)
    middles = pieces.spans.mean(1)
    roots = np.sqrt(np.diff(pieces.spans).ravel() / PIECE_TOKENS)
    weights = roots[first] * roots[second]
    nearness = np.exp(-(middles[second] - middles[first] - PIECE_TOKENS).clip(0) / NEAR)
    own = np.eye(len(roots))
    parts = [np.full(len(first), LEVEL_SPREAD), NEARNESS_SPREAD * nearness]
    design = np.column_stack([*parts, OWN_SPREAD * (own[first] + own[second])]) * weights[:, None]
    precision = np.linalg.inv(np.eye(len(first)) + design @ design.T)
    observed = pieces.likeness[first, second] - nearness * weights
    same = (writers[:, first] == writers[:, second]) * weights
    whitened = same @ precision
    effects = np.array(WRITER_EFFECTS)[:, None]
    squares = observed @ precision @ observed - 2 * effects * (whitened @ observed)
    squares += effects**2 * (whitened * same).sum(1)
    return np.logaddexp.reduce(-(PRIOR_PAIRS + len(first)) / 2 * np.log(PRIOR_PAIRS + squares))
