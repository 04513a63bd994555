"""Fit the linear encoder: its scale, what it damps, and the weight of each feature."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from avgraph.base.progress import track
from avgraph.encoders.counts import CountEncoder
from avgraph.encoders.vocabulary import Occurrences, Vocabulary
from avgraph.training.batches import Batches
from avgraph.training.nuisance import fit_damping
from avgraph.training.retyped import Group
from avgraph.training.settings import VerifierSettings

SAMPLE = 3000  # texts
SATURATION = 0.7
# More steps, or larger ones, suit the training kinds better and other kinds worse.
BATCH, MOST_STEPS, LEARNING_RATE = 128, 300, 0.03
LOG_SHARPNESS = 3.8  # at the start


def fit_counts(
    vocabulary: Vocabulary,
    texts: Sequence[Occurrences],
    retyped: Sequence[Group],
    batches: Batches,
    settings: VerifierSettings,
) -> CountEncoder:
    sample = [texts[row] for row in batches.balanced(SAMPLE)]
    encoder = CountEncoder.learn(vocabulary, sample, SATURATION)
    damping = fit_damping(encoder, texts, retyped, batches, settings.damped_directions)
    encoder = replace(encoder, damping=damping)
    if not settings.author_weighting:
        return encoder
    return replace(encoder, weights=_weights(encoder, texts, batches, settings.author_weighting))


def _damped(encoder: CountEncoder, texts: Sequence[Occurrences]) -> torch.Tensor:
    """Return [texts, features], in half precision to save memory."""
    table = torch.empty(len(texts), encoder.vocabulary.size, dtype=torch.float16)
    for start in track(range(0, len(texts), BATCH), "Damping"):
        x = encoder.standardised(texts[start : start + BATCH])
        table[start : start + BATCH] = torch.from_numpy(encoder.damping(x))
    return table


def _weights(
    encoder: CountEncoder, texts: Sequence[Occurrences], batches: Batches, freedom: float
) -> np.ndarray:
    """Learn the weights by the contrastive loss, with a penalty that holds each near 1."""
    steps = min(MOST_STEPS, len(batches.rows) // 10 + 1)
    drawn = [batches.draw(BATCH) for _ in range(steps)]
    distinct = np.unique(np.concatenate(drawn))
    table = _damped(encoder, [texts[row] for row in distinct])
    log_weights = torch.zeros(encoder.vocabulary.size)
    log_sharpness = torch.tensor(LOG_SHARPNESS, requires_grad=True)
    optimiser = torch.optim.Adam([log_weights, log_sharpness], LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, steps)
    restraint = 4 / (freedom * len(batches.rows))
    for rows in track(drawn, "Weighing features"):
        x = table[distinct.searchsorted(rows)].float().numpy()
        x -= x.mean(0)
        x *= log_weights.exp().numpy()
        products = torch.from_numpy(x @ x.T).requires_grad_()
        lengths = products.diagonal().clamp(1e-12).sqrt()
        optimiser.zero_grad()
        batches.loss(log_sharpness.exp() * products / lengths / lengths[:, None], rows).backward()
        log_weights.grad = weight_gradient(x, products) + 2 * restraint * log_weights
        optimiser.step()
        schedule.step()
    return log_weights.exp().numpy()


def weight_gradient(weighted: np.ndarray, products: torch.Tensor) -> torch.Tensor:
    """Carry the gradient of the rows' products back to the logs of the columns' weights.

    This takes one large product of matrices, and no copy of them is kept for autograd.
    """
    gradient = np.asarray(products.grad)
    return torch.from_numpy(2 * np.einsum("ij,ij->j", gradient @ weighted, weighted))
