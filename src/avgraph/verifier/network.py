"""A graph network that corrects the linear model's view of a text's graph.

It starts as the identity. It passes messages along the text's own edges, and then scales the
value of each node and edge, so that a habit can count for more in one setting than in another.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from avgraph.labels import LABELS
from avgraph.optimiser import Adam
from avgraph.verifier.correction import SMOOTHING, Wiring

WIDTH = 16
AUTHORS_AT_ONCE, TEXTS_EACH = 16, 8
TEMPERATURE = 0.05
LEARNING_RATE = 0.01


class Corrector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.labels = nn.Parameter(torch.randn(len(LABELS), WIDTH) / 2)
        self.amounts = nn.Linear(3, WIDTH)
        self.update = nn.Linear(3 * WIDTH, WIDTH)
        self.ends = nn.Linear(WIDTH, 2 * WIDTH, bias=False)
        self.gate = nn.Parameter(torch.zeros(WIDTH))

    def forward(self, counts: Tensor, expected: Tensor, wiring: Wiring) -> Tensor:
        """Return [texts, features] factors, given the counts and those that training expects."""
        text, feature = counts.nonzero(as_tuple=True)
        sources, targets, labels = (torch.from_numpy(part)[feature] for part in wiring)
        count, usual = counts[text, feature], expected[text, feature]
        is_node = (sources == feature).float()
        amounts = self.amounts(
            torch.stack([count.log(), (usual + SMOOTHING).log(), is_node], dim=1)
        )
        # Each present feature is a row. An edge finds its two nodes' rows through this table.
        rows = torch.zeros(counts.shape, dtype=torch.long)
        rows[text, feature] = torch.arange(len(text))
        source, target = rows[text, sources], rows[text, targets]
        x = (self.labels.index_select(0, labels) + amounts).relu()

        def mean_of(senders: Tensor, receivers: Tensor) -> Tensor:
            weights = (count * (1 - is_node))[:, None]
            sums = torch.zeros_like(x).index_add(0, receivers, weights * x.index_select(0, senders))
            return sums / (1 + torch.zeros_like(weights).index_add(0, receivers, weights))

        x = self.update(torch.cat([x, mean_of(source, target), mean_of(target, source)], dim=1))
        as_source, as_target = self.ends(x.relu()).chunk(2, dim=1)
        ends = as_source.index_select(0, source) + as_target.index_select(0, target)
        factors = ((ends + amounts).tanh() @ self.gate).exp()
        return torch.ones_like(counts).index_put((text, feature), factors)


def train_corrector(
    vectors: Callable[[Corrector, np.ndarray], Tensor],
    authors: np.ndarray,
    types: np.ndarray,
    steps: int,
    seed: int,
) -> Corrector:
    """Draw each text towards its author's texts of other types, and away from strangers'.

    `vectors` gives the unit vectors of some rows. A type of -1 is unknown.
    """
    torch.manual_seed(seed)
    generator = np.random.default_rng(seed)
    corrector = Corrector()
    optimiser = Adam(corrector.parameters(), LEARNING_RATE)
    by_author = [np.flatnonzero(authors == author) for author in np.unique(authors)]
    for _ in range(steps):
        chosen = generator.permutation(len(by_author))[:AUTHORS_AT_ONCE]
        rows = np.concatenate([generator.permutation(by_author[a])[:TEXTS_EACH] for a in chosen])
        same = torch.tensor(authors[rows, None] == authors[rows])
        crossing = torch.tensor((types[rows, None] != types[rows]) | (types[rows] < 0))
        positives = (same & crossing).fill_diagonal_(False)
        if not positives.any():
            positives = same.clone().fill_diagonal_(False)
        x = vectors(corrector, rows)
        logits = x @ x.T / TEMPERATURE
        strangers = logits.masked_fill(same, -1e4).logsumexp(1, keepdim=True)
        losses = nn.functional.softplus(strangers - logits)[positives]
        optimiser.descend(losses.sum() / max(len(losses), 1))
    return corrector
