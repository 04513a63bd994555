"""Train the graph encoder, contrastively, with PyG's layers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import GraphConv

from avgraph.base.progress import track
from avgraph.encoders.graph_network import GraphEncoder, Graphs
from avgraph.training.batches import Batches
from avgraph.training.retyped import Group
from avgraph.training.weights import arrays_of

WIDTH, SLOT = 64, 20
BATCH, LEARNING_RATE, SHARPNESS = 104, 0.012, 45
HABITS_A_BATCH = 3
CROPS = 200, 900  # the fewest and the most tokens that a step sees of a text
SAMPLE = 2000  # texts, for the final means and spreads


class GraphNetwork(nn.Module):
    """Messages pass along and against the edges. Each node then fills its own slot of the vector.

    Pooling the nodes, as the paper does, would forget which word had which neighbours.
    """

    def __init__(self, identities: int) -> None:
        super().__init__()
        self.identities, self.amounts = nn.Embedding(identities, WIDTH), nn.Linear(2, WIDTH)
        self.along, self.against = GraphConv(WIDTH, WIDTH), GraphConv(WIDTH, WIDTH)
        self.readout = nn.Linear(WIDTH, SLOT)
        # Over a batch of one discourse type, this takes away what the type shares.
        self.norm = nn.BatchNorm1d(identities * SLOT, eps=0.25, momentum=1)

    def forward(self, paths: Sequence[np.ndarray]) -> Tensor:
        """Return [texts, identities * SLOT] unit vectors."""
        size = self.identities.num_embeddings
        graphs = Graphs.of(paths, size)
        text, identity, amounts, edges, along, against = map(torch.from_numpy, graphs)
        x = self.identities(identity) + self.amounts(amounts)
        x = x + (self.along(x, edges, along) + self.against(x, edges.flip(0), against)).relu()
        slots = x.new_zeros(len(paths) * size, SLOT)
        slots = slots.index_add(0, text * size + identity, self.readout(x) * amounts[:, :1])
        return nn.functional.normalize(self.norm(slots.view(len(paths), -1)))

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        """Return the weights, with batch norm as one gain and one shift."""
        mean, variance, _ = self.norm.buffers()
        gain = self.norm.weight * (variance + self.norm.eps).rsqrt()
        arrays = {name: a for name, a in arrays_of(self, "").items() if not name.startswith("norm")}
        return arrays | {"gain": gain.numpy(), "shift": (self.norm.bias - gain * mean).numpy()}


def _draw(
    paths: Sequence[np.ndarray], habits: Mapping[str | None, list[Group]], batches: Batches
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Return a batch's rows and paths. A few strangers share a habit that their partners lack."""
    rows = batches.draw(BATCH).tolist()
    drawn = [paths[row] for row in rows]
    groups = habits.get(batches.documents[rows[0]].discourse_type, [])
    for group in batches.generator.sample(groups, min(HABITS_A_BATCH, len(groups))):
        for text in group:
            if others := batches.partners(text.row):
                partner = batches.generator.choice(others)
                rows += [text.row, partner]
                drawn += [text.after.path, paths[partner]]
    return np.array(rows), drawn


def fit_network(
    blank: GraphEncoder,
    paths: Sequence[np.ndarray],
    retyped: Sequence[Group],
    batches: Batches,
    steps: int,
) -> GraphEncoder:
    torch.manual_seed(batches.seed)
    network = GraphNetwork(len(blank.identities))
    optimiser = torch.optim.AdamW(
        network.parameters(), LEARNING_RATE, weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(10 * (step + 1) / steps, 1 - step / steps)
    )

    def crop(path: np.ndarray) -> np.ndarray:
        length = batches.generator.randint(*CROPS)
        return path[batches.generator.randint(0, max(len(path) - length, 0)) :][:length]

    habits = defaultdict(list)
    for group in retyped:
        habits[batches.documents[group[0].row].discourse_type].append(group)
    for _ in track(range(steps), "Training the graph network"):
        rows, drawn = _draw(paths, habits, batches)
        x = network(list(map(crop, drawn)))
        optimiser.zero_grad()
        batches.loss(SHARPNESS * x @ x.T, rows).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        network([crop(paths[row]) for row in batches.balanced(SAMPLE)])
    return replace(blank, weights=network.arrays())
