"""The POS language model: a small transformer that learns to fill in masked tags."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from avgraph.base.progress import track
from avgraph.papers.poster.forest import Forest, starts, windows
from avgraph.papers.poster.settings import TagModelSettings

log = logging.getLogger(__name__)
MASKED_SHARE = 0.15
BATCH_WORDS = 2048


class TagModel(nn.Module):
    def __init__(self, tags: int, settings: TagModelSettings, word_order: bool) -> None:
        super().__init__()
        width, self.window, self.word_order = settings.width, settings.window, word_order
        self.mask = tags + 1  # after the tags, and 0 for an unknown one
        self.tags = nn.Embedding(tags + 2, width)
        self.register_buffer("positions", _sinusoids(self.window, width))
        layer = nn.TransformerEncoderLayer(
            width, 4, 2 * width, dropout=0, batch_first=True, norm_first=True
        )
        self.layers = nn.TransformerEncoder(
            layer, settings.layers, nn.LayerNorm(width), enable_nested_tensor=False
        )
        self.guess = nn.Linear(width, tags + 1)

    def forward(self, tags: Tensor) -> Tensor:
        """Return [windows, words, width] for [windows, words]."""
        x = self.tags(tags)
        return self.layers(x + self.get_buffer("positions")[: x.shape[1]] if self.word_order else x)

    def batches(self, forest: Forest) -> list[Tensor]:
        """Return word numbers, [windows, words] at a time. Equal lengths need no padding."""
        # Without positions there is no limit to fit in, and windows would bring order back.
        sizes = (
            windows(forest.sizes, self.window)[1].bincount() if self.word_order else forest.sizes
        )
        first_words = starts(sizes)
        return [
            first[:, None] + torch.arange(size, device=sizes.device)
            for size in sizes.unique().tolist()
            for first in first_words[sizes == size].split(max(1, BATCH_WORDS // size))
        ]

    def fill_in(self, tags: Tensor) -> tuple[Tensor, Tensor]:
        """Mask 15% of the tags afresh. Return the guesses at them, and the truth."""
        masked = torch.rand(tags.shape, device=tags.device) < MASKED_SHARE
        return self.guess(self(tags.masked_fill(masked, self.mask))[masked]), tags[masked].long()


def _sinusoids(length: int, width: int) -> Tensor:
    # Fixed waves show the model at once which words are neighbours; learnt ones take epochs.
    angles = torch.arange(length)[:, None] * 1.5 * length ** -torch.linspace(0, 1, width // 2)
    return torch.cat([angles.sin(), angles.cos()], dim=1) * 2**0.5


def pretrain(model: TagModel, train: Sequence[Forest], settings: TagModelSettings) -> None:
    device = model.guess.weight.device
    steps = len(model.batches(Forest.join(train, device)))
    optimiser = torch.optim.AdamW(model.parameters(), fused=True)
    schedule = one_cycle(optimiser, [settings.learning_rate], settings.epochs * steps)
    model.train()
    for epoch in range(1, settings.epochs + 1):
        forest = Forest.join([train[row] for row in torch.randperm(len(train))], device)
        batches, total = model.batches(forest), 0.0
        for number in track(torch.randperm(steps).tolist(), f"POS model, epoch {epoch}"):
            guesses, truth = model.fill_in(forest.tags[batches[number]])
            loss = cross_entropy(guesses, truth, reduction="sum") / (BATCH_WORDS * MASKED_SHARE)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        log.info("Epoch %d: loss %.4f", epoch, total / steps)


def one_cycle(
    optimiser: torch.optim.Optimizer, peaks: list[float], steps: int
) -> torch.optim.lr_scheduler.LRScheduler:
    """Warm up for a tenth of the steps, then cool down."""
    return torch.optim.lr_scheduler.OneCycleLR(
        optimiser, peaks, max(steps, 20), pct_start=0.1, cycle_momentum=False
    )


@torch.no_grad()
def masked_accuracy(
    model: TagModel, train: Sequence[Forest], held_out: Sequence[Forest]
) -> dict[str, float]:
    """Return the model's accuracy on masked tags, and that of training's most frequent tag."""
    model.eval()
    forest = Forest.join(held_out, model.guess.weight.device)
    filled = [model.fill_in(forest.tags[words]) for words in model.batches(forest)]
    guesses, truth = (torch.cat(part) for part in zip(*filled, strict=True))
    commonest = int(torch.cat([text.tags for text in train]).bincount().argmax())
    return {
        "masked_accuracy": int((guesses.argmax(1) == truth).sum()) / max(len(truth), 1),
        "most_frequent_tag": int((truth == commonest).sum()) / max(len(truth), 1),
    }


@torch.no_grad()
def word_states(model: TagModel, texts: Sequence[Forest]) -> Tensor:
    """Return [words, width] for the texts end to end, in half precision to save memory."""
    model.eval()
    forest = Forest.join(texts, model.guess.weight.device)
    states = torch.zeros(len(forest.tags), model.guess.in_features, dtype=torch.float16)
    for words in track(model.batches(forest), "POS states"):
        states[words.cpu()] = model(forest.tags[words]).half().cpu()
    return states


def with_states(texts: Sequence[Forest], states: Tensor) -> list[Forest]:
    parts = states.split([len(text.tags) for text in texts])
    return [replace(text, states=part) for text, part in zip(texts, parts, strict=True)]
