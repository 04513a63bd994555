"""Train one cell with one seed, and keep the epoch with the lowest validation loss."""

import copy
import logging
import math
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
import torch
from torch import Tensor
from torch.nn import BatchNorm1d
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.optim import Adam

from avgraph.base.progress import track
from avgraph.evidence.measures import pan_measures
from avgraph.papers.siamese.network import SiameseNetwork
from avgraph.papers.siamese.packing import GraphArrays, PackedGraphs
from avgraph.papers.siamese.settings import Cell, TrainingSettings

log = logging.getLogger(__name__)
CPU = torch.device("cpu")
GRAPHS_AT_ONCE = 256
# A network answers near 0.5 at first, which is hard to beat in loss until it has learnt much.
# So patience starts after this many steps, and no earlier epoch is kept over a later one.
SETTLING_STEPS = 100
MOMENTUM = 0.1  # batch norm's default


@dataclass(frozen=True)
class LabelledPairs:
    graphs: np.ndarray  # [pairs, 2]
    same: np.ndarray  # [pairs]


class Epoch(NamedTuple):
    epoch: int
    train_loss: float
    validation_loss: float
    validation_auc: float


class Fitted(NamedTuple):
    network: SiameseNetwork  # of the best epoch
    losses: list[Epoch]
    best_epoch: int
    diverged: bool = False  # its loss ceased to be a number before any epoch could be kept


def pack(
    graphs: GraphArrays, cell: Cell, device: torch.device = CPU, edge_scale: float = 1
) -> PackedGraphs:
    return PackedGraphs(graphs, cell.convolution == "TAGConv", device, edge_scale=edge_scale)


def take_step(
    network: SiameseNetwork,
    optimiser: Adam,
    graphs: PackedGraphs,
    pairs: np.ndarray,
    same: Tensor,
) -> Tensor:
    loss = binary_cross_entropy_with_logits(network(*graphs.cut_pairs(pairs)), same)
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
    return loss.detach()


@torch.no_grad()
def logits(network: SiameseNetwork, graphs: PackedGraphs, pairs: np.ndarray) -> Tensor:
    """Score [pairs, 2] graph numbers. Each pair's score depends on its two graphs alone."""
    if len(pairs) == 0:
        return torch.zeros(0)
    network.eval()
    distinct, places = np.unique(pairs, return_inverse=True)
    chunks = np.array_split(distinct, math.ceil(len(distinct) / GRAPHS_AT_ONCE))
    vectors = torch.cat([network.embed(graphs.cut(rows, np.ones_like(rows))) for rows in chunks])
    sides = torch.tensor(places.reshape(pairs.shape), device=graphs.device)
    return network.compare(vectors, sides).cpu()


def fit(
    graphs: PackedGraphs,
    train: LabelledPairs,
    validation: LabelledPairs,
    cell: Cell,
    settings: TrainingSettings,
    seed: int,
) -> Fitted:
    torch.manual_seed(seed)
    generator = np.random.default_rng(seed)
    network = SiameseNetwork(cell, settings.widths).to(graphs.device)
    optimiser = Adam(network.parameters(), settings.learning_rate, fused=True)
    steps = 0
    losses, best_epoch, best_loss, best_state = [], 0, math.inf, {}
    for epoch in track(range(1, settings.epochs + 1), "Training"):
        network.train()
        order = generator.permutation(len(train.same))
        same = torch.tensor(train.same[order], dtype=torch.float32, device=graphs.device)
        total = torch.zeros((), device=graphs.device)
        for start in range(0, len(order), settings.batch_size):
            batch, steps = slice(start, start + settings.batch_size), steps + 1
            # These graphs' variances are far below the 1 that running statistics start from, and
            # what is left of that would flatten every answer. So the first steps are averaged.
            for norm in network.norms if steps * MOMENTUM <= 1 else ():
                cast(BatchNorm1d, norm).momentum = 1 / steps
            loss = take_step(network, optimiser, graphs, train.graphs[order[batch]], same[batch])
            total += loss * len(same[batch])
        found = logits(network, graphs, validation.graphs)
        truth = torch.tensor(validation.same).float()
        validation_loss = binary_cross_entropy_with_logits(found, truth).item()
        if not math.isfinite(validation_loss):
            break
        auc = pan_measures(validation.same, found.double().sigmoid().numpy())["auc"]
        losses.append(Epoch(epoch, total.item() / len(order), validation_loss, auc))
        log.info("Epoch %d: training loss %.4f, validation loss %.4f, AUC %.3f", *losses[-1])
        if validation_loss < best_loss:
            settled = steps >= SETTLING_STEPS or not settings.patience
            best_epoch, best_loss = epoch, validation_loss if settled else math.inf
            best_state = copy.deepcopy(network.state_dict())
        elif settings.patience and epoch >= best_epoch + settings.patience:
            break
    if not best_state:
        return Fitted(network, losses, best_epoch, diverged=True)
    network.load_state_dict(best_state)
    return Fitted(network, losses, best_epoch)
