"""Train one variant of the syntactic graph network."""

import copy
import logging
import math
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.papers.poster.forest import Forest
from avgraph.papers.poster.network import Parts, Reading, Sizes, SyntaxNetwork
from avgraph.papers.poster.settings import SyntaxNetworkSettings
from avgraph.papers.poster.tag_model import one_cycle

log = logging.getLogger(__name__)
KEPT_SENTENCES = 0.5  # of each text in each step: new mixtures of them slow memorising down
SMOOTHING = 0.1


class Reader(nn.Module):
    """The network, and the encoder too if that is being fine-tuned."""

    def __init__(
        self,
        sizes: Sizes,
        settings: SyntaxNetworkSettings,
        parts: Parts,
        encoder: nn.Module | None = None,
    ) -> None:
        super().__init__()
        self.settings, self.encoder = settings, encoder
        self.network = SyntaxNetwork(sizes, settings, parts)

    def forward(self, texts: Sequence[Forest]) -> Reading:
        forest = Forest.join(texts, self.network.classifier.weight.device)
        if self.encoder:
            forest = replace(forest, vectors=self.encoder(forest.sentences))
        return self.network(forest)

    @torch.no_grad()
    def logits(self, texts: Sequence[Forest]) -> Tensor:
        """Return [texts, authors]."""
        self.eval()
        size = self.settings.batch_size
        batches = (texts[start : start + size] for start in range(0, len(texts), size))
        nothing = torch.zeros(0, self.network.classifier.out_features)
        return torch.cat([nothing, *(self(batch).logits.cpu() for batch in batches)])


Labelled = tuple[Sequence[Forest], Tensor]


def fit(
    reader: Reader, train: Labelled, validation: Labelled | None = None, stop: int | None = None
) -> list[tuple[int, float, float]]:
    """Keep the epoch with the lowest validation loss, or else `stop`. Return the losses."""
    settings, (texts, authors) = reader.settings, train
    batches = math.ceil(len(texts) / settings.batch_size)
    groups = [{"params": part.parameters()} for part in (reader.network, reader.encoder) if part]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    peaks = [settings.learning_rate, settings.fine_tune_learning_rate][: len(groups)]
    schedule = one_cycle(optimiser, peaks, settings.epochs * batches)
    losses, best_loss, best_state = [], math.inf, None
    for epoch in track(range(1, (stop or settings.epochs) + 1), "Training"):
        reader.train()
        total = 0.0
        for rows in torch.randperm(len(texts)).tensor_split(batches):
            reading = reader([_some_sentences(texts[row]) for row in rows])
            truth = authors[rows].to(reading.logits.device)
            main, *others = (
                cross_entropy(logits, truth, label_smoothing=SMOOTHING)
                for logits in (reading.logits, reading.tree_logits)
                if logits is not None
            )
            optimiser.zero_grad()
            (main + sum(others)).backward()
            optimiser.step()
            schedule.step()
            total += main.item()
        if not math.isfinite(total):
            raise AvgraphError("Training diverged. Lower `attribution.network.learning_rate`.")
        if validation:
            logits = reader.logits(validation[0])
            loss = cross_entropy(logits, validation[1]).item()
            losses.append((epoch, total / batches, loss))
            accuracy = (logits.argmax(1) == validation[1]).float().mean()
            log.info("Epoch %d: losses %.4f and %.4f, accuracy %.4f", *losses[-1], accuracy)
            if loss < best_loss:
                best_loss, best_state = loss, copy.deepcopy(reader.state_dict())
    if best_state:
        reader.load_state_dict(best_state)
    return losses


def _some_sentences(text: Forest) -> Forest:
    count = len(text.sizes)
    chosen = torch.randperm(count)[: math.ceil(KEPT_SENTENCES * count)].sort().values
    return text.take(chosen.repeat(2) if len(chosen) == 1 else chosen)  # batch norm needs two
