"""Train one cell with one seed, and keep the epoch with the lowest validation loss."""

import copy
import logging
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.optim import Adam

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing, write_json
from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.papers.siamese import schemas
from avgraph.papers.siamese.network import SiameseNetwork
from avgraph.papers.siamese.packing import GraphArrays, PackedGraphs
from avgraph.papers.siamese.settings import Cell, TrainingSettings

log = logging.getLogger(__name__)
CPU = torch.device("cpu")
GRAPHS_AT_ONCE = 256
# Batch norm's running statistics take this long to settle. Until then the validation loss is flat
# whether or not the network learns, so patience must not run out.
SETTLING_STEPS = 100


@dataclass(frozen=True)
class LabelledPairs:
    graphs: np.ndarray  # [pairs, 2]
    same: np.ndarray  # [pairs]


def pack(graphs: GraphArrays, cell: Cell, device: torch.device = CPU) -> PackedGraphs:
    return PackedGraphs(graphs, normalise=cell.convolution == "TAGConv", device=device)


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
) -> tuple[SiameseNetwork, list[tuple[int, float, float]]]:
    """Return the network of the best epoch, and each epoch's training and validation loss."""
    torch.manual_seed(seed)
    generator = np.random.default_rng(seed)
    network = SiameseNetwork(cell, settings.widths).to(graphs.device)
    optimiser = Adam(network.parameters(), settings.learning_rate, fused=True)
    settled = SETTLING_STEPS / math.ceil(len(train.same) / settings.batch_size)
    losses, best_epoch, best_loss, best_state = [], 0, math.inf, {}
    for epoch in track(range(1, settings.epochs + 1), "Training"):
        network.train()
        order = generator.permutation(len(train.same))
        same = torch.tensor(train.same[order], dtype=torch.float32, device=graphs.device)
        total = torch.zeros((), device=graphs.device)
        for start in range(0, len(order), settings.batch_size):
            batch = slice(start, start + settings.batch_size)
            loss = take_step(network, optimiser, graphs, train.graphs[order[batch]], same[batch])
            total += loss * len(same[batch])
        validation_loss = binary_cross_entropy_with_logits(
            logits(network, graphs, validation.graphs), torch.tensor(validation.same).float()
        ).item()
        if not math.isfinite(validation_loss):
            raise AvgraphError("Training diverged. Lower the setting `training.learning_rate`.")
        losses.append((epoch, total.item() / len(order), validation_loss))
        log.info("Epoch %d: training loss %.4f, validation loss %.4f", *losses[-1])
        if validation_loss < best_loss:
            best_epoch, best_loss = epoch, validation_loss
            best_state = copy.deepcopy(network.state_dict())
        elif settings.patience and epoch >= max(best_epoch + settings.patience, settled):
            break
    network.load_state_dict(best_state)
    return network, losses


def train_run(
    graphs: GraphArrays,
    pairs: Path,
    lengths: Path,
    min_tokens: int,
    cell: Cell,
    settings: TrainingSettings,
    seed: int,
    device: torch.device,
    folder: Path,
) -> None:
    """Write one run's weights, settings, losses and predictions into `folder`."""
    numbers = {doc_id: number for number, doc_id in enumerate(graphs.doc_ids)}
    tokens = tables.read_column(lengths, "tokens")
    rows = tables.read_rows(pairs)
    scorable = [row for row in rows if min(tokens[row[1]], tokens[row[2]]) >= min_tokens]

    def labelled(chosen: list[tables.Row]) -> LabelledPairs:
        sides = np.array([(numbers[a], numbers[b]) for _, a, b, _ in chosen], dtype=np.int64)
        return LabelledPairs(sides, np.array([row[3] for row in chosen]))

    train, validation = (
        labelled([r for r in scorable if r[0] == s]) for s in ("train", "validation")
    )
    packed = pack(graphs, cell, device)
    network, losses = fit(packed, train, validation, cell, settings, seed)
    held_out = [row for row in scorable if row[0] != "train"]
    probabilities = logits(network, packed, labelled(held_out).graphs).double().sigmoid()
    answers = dict(zip(held_out, probabilities.tolist(), strict=True))
    with replacing(folder / "weights.safetensors") as scratch:
        save_file(network.cpu().state_dict(), scratch)
    best_epoch = min(losses, key=lambda loss: loss[2])[0]
    record = {"cell": cell.model_dump(), "training": settings.model_dump(), "seed": seed}
    write_json(folder / "settings.json", record | {"best_epoch": best_epoch, "device": device.type})
    tables.write_rows(folder / "losses.parquet", tables.LOSSES, losses)
    tables.write_rows(
        folder / "predictions.parquet",
        schemas.PREDICTIONS,
        ((*row, answers.get(row, 0.5)) for row in rows if row[0] != "train"),
    )
