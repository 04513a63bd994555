"""Any of PyG's convolutions, or a user's, on the packed graphs."""

import inspect
import sys

import torch
import torch_geometric.nn
from torch import Tensor, nn

from avgraph.base.errors import AvgraphError
from avgraph.base.own_code import is_own_code, load_class
from avgraph.lang.labels import LABELS
from avgraph.papers.siamese.convolution_names import UNWEIGHTED
from avgraph.papers.siamese.kernels import Sparse
from avgraph.papers.siamese.packing import GraphBatch

# For arguments that have no default. A class of one's own can choose others.
USUAL = {"K": 3, "alpha": 0.1, "num_layers": 2, "dim": 1, "kernel_size": 3}


class PlainConvolution(nn.Module):
    """Edge weights go to `edge_weight`, or else to `edge_attr`, if the layer has either."""

    def __init__(self, name: str, inputs: int, outputs: int) -> None:
        super().__init__()
        kind = load_class(name) if is_own_code(name) else getattr(torch_geometric.nn, name)
        wanted = inspect.signature(kind.__init__).parameters
        resizes = {"in_channels", "out_channels"} <= wanted.keys()
        self.widen = nn.Identity() if resizes or inputs == outputs else nn.Linear(inputs, outputs)
        given = {"in_channels": inputs if resizes else outputs, "edge_dim": 1}
        given |= {"out_channels": outputs, "channels": outputs}
        arguments: dict[str, object] = {key: x for key, x in given.items() if key in wanted}
        required = [key for key, p in wanted.items() if p.default is p.empty]
        arguments |= {key: USUAL[key] for key in required if key in USUAL}
        if "nn" in wanted:  # as in GIN
            layers = nn.Linear(outputs, outputs), nn.ReLU(), nn.Linear(outputs, outputs)
            arguments["nn"] = nn.Sequential(*layers)
        try:
            self.layer = kind(**arguments)
            takes = inspect.signature(self.layer.forward).parameters
            self.weights_as = next((k for k in ("edge_weight", "edge_attr") if k in takes), None)
            with torch.no_grad():
                found = self._pass(torch.eye(2, inputs), torch.tensor([[0], [1]]), torch.ones(1))
            if found.shape != (2, outputs):
                raise ValueError(f"it gives {found.shape[-1]} numbers a node, not {outputs}")
        except Exception as error:  # it is not our code
            cause = " ".join(str(error).split())
            raise AvgraphError(
                f"The convolution {name} does not fit ({cause}). Wrap it in a class that takes "
                "in_channels and out_channels, and name that as module:Class."
            ) from error

    def forward(self, x: Tensor | Sparse, graphs: GraphBatch) -> Tensor:
        edges, weights = graphs.edges
        if isinstance(x, Sparse):
            x = x @ torch.eye(len(LABELS), dtype=weights.dtype, device=weights.device)
        return self._pass(x, edges, weights).clone()  # batch norm overwrites it

    def _pass(self, x: Tensor, edges: Tensor, weights: Tensor) -> Tensor:
        shaped = weights[:, None] if self.weights_as == "edge_attr" else weights
        return self.layer(
            self.widen(x), edges, **{self.weights_as: shaped} if self.weights_as else {}
        )


if __name__ == "__main__":  # the workflow tries each layer before any job
    try:
        for name in sys.argv[1:]:
            if not PlainConvolution(name, len(LABELS), 64).weights_as:
                print(UNWEIGHTED.format(name))
    except AvgraphError as error:
        sys.exit(str(error))
