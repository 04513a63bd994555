"""Train one variant of the syntactic graph network."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.papers.poster.checkpoint import Checkpoint, State
from avgraph.papers.poster.forest import Forest
from avgraph.papers.poster.network import Parts, Reading, Sizes, SyntaxNetwork
from avgraph.papers.poster.settings import SyntaxNetworkSettings
from avgraph.papers.poster.tag_model import one_cycle

log = logging.getLogger(__name__)
KEPT_SENTENCES = 0.5  # of each text in each step: new mixtures of them slow memorising down
SMOOTHING = 0.1
Labelled = tuple[Sequence[Forest], Tensor]
Epoch = tuple[int, float, float, float]  # its number, two losses, and accuracy on validation


class Reader(nn.Module):
    """The network, and the encoder too if that is being fine-tuned.

    The encoder computes in `precision`. Its weights stay in float32, or small steps would be lost.
    """

    def __init__(
        self,
        sizes: Sizes,
        settings: SyntaxNetworkSettings,
        parts: Parts,
        encoder: nn.Module | None = None,
        precision: str = "float32",
    ) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = encoder
        self.precision = precision
        self.network = SyntaxNetwork(sizes, settings, parts)

    @property
    def device(self) -> torch.device:
        return self.network.classifier.weight.device

    def forward(self, texts: Sequence[Forest]) -> Reading:
        forest = Forest.join(texts, self.device)
        if self.encoder:
            with torch.autocast(self.device.type, torch.bfloat16, self.precision == "bfloat16"):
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


@dataclass
class Progress:
    """How far a training has come."""

    epoch: int = 0  # the last one begun
    waiting: list[Tensor] = field(default_factory=list)  # its batches that are still to come
    total: float | None = None  # of its losses so far; None once it has ended
    scored: list[Tensor] = field(default_factory=list)  # the batches of a scoring under way
    losses: list[Epoch] = field(default_factory=list)
    best: dict[str, Tensor] = field(default_factory=dict)  # the best epoch's weights


class Training:
    """With a checkpoint, it goes on from wherever it was killed, to the same numbers on a CPU."""

    def __init__(
        self, reader: Reader, train: Labelled, checkpoint: Checkpoint | None = None
    ) -> None:
        settings = reader.settings
        self.reader = reader
        self.texts, self.authors = train
        self.checkpoint = checkpoint
        self.epochs = (settings.fine_tune_epochs if reader.encoder else None) or settings.epochs
        self.batches = math.ceil(len(self.texts) / settings.batch_size)
        parts = filter(None, (reader.network, reader.encoder))
        groups = [{"params": part.parameters()} for part in parts]
        self.optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
        peaks = [settings.learning_rate, settings.fine_tune_learning_rate][: len(groups)]
        self.schedule = one_cycle(self.optimiser, peaks, self.epochs * self.batches)
        self.progress = Progress()
        if checkpoint and (state := checkpoint.load()):
            self._restore(state)

    def fit(self, validation: Labelled | None = None, stop: int | None = None) -> list[Epoch]:
        """Keep the epoch with the lowest validation loss, or else `stop`. Return the losses."""
        progress = self.progress
        while progress.total is not None or progress.epoch < (stop or self.epochs):
            if progress.total is None:
                progress.epoch += 1
                progress.waiting = [*torch.randperm(len(self.texts)).tensor_split(self.batches)]
                progress.total = 0
            self.reader.train()
            for _ in track(range(len(progress.waiting)), f"Epoch {progress.epoch}"):
                progress.total += self.step(progress.waiting.pop(0))
                self._save_if_due()
            if validation:
                self._validate(validation, progress.total / self.batches)
            progress.total = None
        if progress.best:
            self.reader.load_state_dict(progress.best)
        return progress.losses

    def step(self, rows: Tensor) -> float:
        reading = self.reader([_some_sentences(self.texts[row]) for row in rows])
        truth = self.authors[rows].to(self.reader.device)
        main, *others = (
            cross_entropy(logits, truth, label_smoothing=SMOOTHING)
            for logits in (reading.logits, reading.tree_logits)
            if logits is not None
        )
        (main + sum(others)).backward()
        self.optimiser.step()
        self.optimiser.zero_grad()
        self.schedule.step()
        if not math.isfinite(loss := main.item()):
            raise AvgraphError("Training diverged. Lower `attribution.network.learning_rate`.")
        return loss

    def logits(self, texts: Sequence[Forest]) -> Tensor:
        """Return [texts, authors]. With a large encoder, this too takes long enough to be saved."""
        scored, size = self.progress.scored, self.reader.settings.batch_size
        for start in track(range(size * len(scored), len(texts), size), "Scoring"):
            scored.append(self.reader.logits(texts[start : start + size]))
            self._save_if_due()
        self.progress.scored = []
        return torch.cat([self.reader.logits([]), *scored])

    def _validate(self, validation: Labelled, train_loss: float) -> None:
        progress, logits = self.progress, self.logits(validation[0])
        loss = cross_entropy(logits, validation[1]).item()
        if loss < min((epoch[2] for epoch in progress.losses), default=math.inf):
            weights = self.reader.state_dict().items()
            progress.best = {name: value.to("cpu", copy=True) for name, value in weights}
        accuracy = (logits.argmax(1) == validation[1]).float().mean().item()
        progress.losses.append((progress.epoch, train_loss, loss, accuracy))
        log.info("Epoch %d: losses %.4f and %.4f, accuracy %.4f", *progress.losses[-1])

    def _save_if_due(self) -> None:
        if self.checkpoint:
            self.checkpoint.save_if_due(self._state)

    def _state(self) -> State:
        device = self.reader.device
        return {
            "progress": vars(self.progress),
            "reader": self.reader.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "schedule": self.schedule.state_dict(),
            "random": torch.get_rng_state(),
            "gpu_random": torch.cuda.get_rng_state(device) if device.type == "cuda" else None,
        }

    def _restore(self, state: State) -> None:
        self.progress = Progress(**state["progress"])
        self.reader.load_state_dict(state["reader"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.schedule.load_state_dict(state["schedule"])
        torch.set_rng_state(state["random"])
        if state["gpu_random"] is not None and self.reader.device.type == "cuda":
            torch.cuda.set_rng_state(state["gpu_random"], self.reader.device)


def _some_sentences(text: Forest) -> Forest:
    count = len(text.sizes)
    chosen = torch.randperm(count)[: math.ceil(KEPT_SENTENCES * count)].sort().values
    return text.take(chosen.repeat(2) if len(chosen) == 1 else chosen)  # batch norm needs two
