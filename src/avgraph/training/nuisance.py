"""Find the directions in which vectors differ for other reasons than their author.

This is nuisance attribute projection, from speaker recognition, with each direction shrunk by its
variance instead of being removed.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.utils.extmath import randomized_svd

from avgraph.encoders.counts import CountEncoder, Damping
from avgraph.encoders.vocabulary import Occurrences
from avgraph.training.batches import Batches
from avgraph.training.retyped import Group

SAMPLE = 6000  # texts
TYPE_WEIGHT = 4  # of the variance among types, beside that within authors and that of habits
STRENGTH = 1.5  # a direction with only the variance of sampling noise loses a third


def main_directions(rows: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the leading right singular vectors, as a model stores them, and the squared values."""
    count = min(most, *rows.shape)
    if not count:
        return rows[:0].copy(), rows[:0, 0].copy()
    _, values, directions = randomized_svd(rows, count, n_oversamples=40, n_iter=2, random_state=0)
    return directions.astype(np.float16).astype(np.float32), values**2


def fit_damping(
    encoder: CountEncoder,
    texts: Sequence[Occurrences],
    retyped: Sequence[Group],
    batches: Batches,
    most: int,
) -> Damping:
    """Damp what varies among one author's texts, among discourse types, and with habits."""
    most = min(most, len(batches.documents) // 10)  # as many in a fold as in the whole
    if not most:
        return encoder.damping
    groups = batches.groups(SAMPLE)
    sampled = sum(map(len, groups))
    types = Counter(batches.documents[row].discourse_type for group in groups for row in group)
    # The rows' sum of squares in any direction is the variance there, times the sample's size.
    nuisance = np.zeros((sampled + len(types) + len(retyped), encoder.vocabulary.size), np.float32)
    residuals, type_rows, habit_rows = np.split(nuisance, [sampled, sampled + len(types)])
    type_sums = dict(zip(types, type_rows, strict=True))
    start = 0
    for group in groups:
        x = encoder.standardised([texts[row] for row in group])
        for row, vector in zip(group, x, strict=True):
            name = batches.documents[row].discourse_type
            type_sums[name] += vector * (TYPE_WEIGHT / types[name]) ** 0.5
        residuals[start : start + len(x)] = (x - x.mean(0)) * (len(x) / (len(x) - 1)) ** 0.5
        start += len(x)
    for shift, habit in zip(habit_rows, retyped, strict=True):
        before = encoder.standardised([text.before.occurrences for text in habit])
        after = encoder.standardised([text.after.occurrences for text in habit])
        shift[:] = (after - before).mean(0) * (sampled / len(retyped)) ** 0.5
    directions, values = main_directions(nuisance, most)
    return Damping(directions, 1 - (1 + STRENGTH * values) ** -0.5)
