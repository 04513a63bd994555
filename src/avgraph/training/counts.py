"""Fit the linear encoder: its scale, what it damps, and the weight of each feature."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from sklearn.utils.extmath import randomized_svd

from avgraph.base.progress import track
from avgraph.encoders.counts import CountEncoder, Damping
from avgraph.encoders.vocabulary import Occurrences, Vocabulary
from avgraph.training.batches import Batches
from avgraph.training.settings import VerifierSettings

SAMPLE, DAMPING_SAMPLE = 3000, 6000  # texts
BATCH, MOST_STEPS, LEARNING_RATE = 192, 300, 0.05


def fit_counts(
    vocabulary: Vocabulary,
    texts: Sequence[Occurrences],
    batches: Batches,
    settings: VerifierSettings,
) -> CountEncoder:
    encoder = CountEncoder.learn(vocabulary, [texts[row] for row in batches.balanced(SAMPLE)])
    encoder = replace(
        encoder, damping=_damping(encoder, texts, batches, settings.damped_directions)
    )
    if not settings.author_weighting:
        return encoder
    return replace(encoder, weights=_weights(encoder, texts, batches, settings.author_weighting))


def main_directions(rows: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the leading right singular vectors, as a model stores them, and the squared values."""
    count = min(most, len(rows) // 10, rows.shape[1])
    if not count:
        return rows[:0], rows[:0, 0]
    _, values, directions = randomized_svd(rows, count, n_oversamples=40, n_iter=2, random_state=0)
    return directions.astype(np.float16).astype(np.float32), values**2


def _damping(
    encoder: CountEncoder, texts: Sequence[Occurrences], batches: Batches, most: int
) -> Damping:
    """Damp the directions in which one author's texts differ most, and those of the types."""
    parts: list[np.ndarray] = []
    while (drawn := sum(map(len, parts))) < min(DAMPING_SAMPLE, 3 * len(batches.rows)):
        rows = batches.draw(BATCH)
        x = encoder.standardise(encoder.surprises([texts[row] for row in rows]))
        same = batches.same_author(rows).astype(np.float32)
        sizes = same.sum(1, keepdims=True)
        parts.append((x - same / sizes @ x) * np.sqrt(sizes / (sizes - 1)))
        parts.append(x.mean(0, keepdims=True) * len(rows) ** 0.5)
    nuisance = np.concatenate(parts)
    del parts
    directions, values = main_directions(nuisance, min(most, len(batches.rows) // 10))
    chance = drawn / min(drawn / 2, len(batches.rows))  # what noise alone would give a direction
    return Damping(directions, 1 - (1 + values / chance) ** -0.5)


def _weights(
    encoder: CountEncoder, texts: Sequence[Occurrences], batches: Batches, freedom: float
) -> np.ndarray:
    """Learn each weight as a trend of its view and its rate, and a departure from that."""
    spans = encoder.vocabulary.spans.values()
    view = torch.from_numpy(np.repeat(range(len(spans)), [s.stop - s.start for s in spans]))
    rate = torch.from_numpy(np.log(encoder.rates.clip(1e-7)))
    rate = (rate - rate.mean()) / (2 * rate.std() + 1e-6)
    own, trend = torch.zeros(len(view)), torch.zeros(2, len(spans))
    sharpness = torch.tensor(3.5)
    parameters = [parameter.requires_grad_() for parameter in (own, trend, sharpness)]
    steps = min(MOST_STEPS, len(batches.rows) // 10 + 1)
    optimiser = torch.optim.Adam(parameters, LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, steps)
    restraint = 4 / (freedom * len(batches.rows))

    def weights() -> torch.Tensor:
        return (own + trend[0, view] + trend[1, view] * rate).exp()

    for _ in track(range(steps), "Weighing features"):
        rows = batches.draw(BATCH)
        x = encoder.damping(encoder.standardise(encoder.surprises([texts[row] for row in rows])))
        centred = torch.from_numpy(x - x.mean(0))
        products = (centred * weights().square()) @ centred.T
        lengths = products.diagonal().clamp(1e-12).sqrt()
        loss = batches.loss(sharpness.exp() * products / lengths / lengths[:, None], rows)
        optimiser.zero_grad()
        (loss + restraint * own.square().sum()).backward()
        optimiser.step()
        schedule.step()
    return weights().detach().numpy()
