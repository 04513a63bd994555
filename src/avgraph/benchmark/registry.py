"""The methods that can be compared. It names their classes, and imports none of them."""

from typing import NamedTuple

from avgraph.base.own_code import is_own_code
from avgraph.papers.siamese.settings import CELL_NAME, Cell, TrainingAxes


class Entry(NamedTuple):
    title: str
    place: str  # `module:Class`, in benchmark/methods
    settings: tuple[str, ...] = ()  # its arguments, each named by the last part of its key
    slow: bool = False  # it sees `comparison.slow_pairs` of the pairs
    extra: str | None = None  # the optional packages that it needs
    cell: str | None = None  # of the paper's grid
    package: str = "avgraph.benchmark.methods."

    @property
    def target(self) -> str:
        return self.package + self.place

    @property
    def own_code(self) -> str:
        """Return the name that may be a user's `module:Class`."""
        return Cell.named(self.cell).convolution if self.cell else self.title

    @property
    def module(self) -> str:
        return self.target.partition(":")[0]


_VERIFIER = ("verifier", "min_tokens", "seed")
_CELL = "siamese:Siamese", ("training", "split.max_pairs", "seed")
METHODS = {
    "constant": Entry("Constant answer", "constant:Constant"),
    "character_cosine": Entry("Character 4-gram cosine", "character_cosine:CharacterCosine"),
    "compression": Entry("Compression", "compression:Compression"),
    "cosine_delta": Entry("Cosine Delta", "cosine_delta:CosineDelta"),
    "impostors": Entry("General Impostors", "impostors:Impostors", ("seed",)),
    "lambdag": Entry("LambdaG", "lambdag:LambdaG", ("seed",), slow=True, extra="comparison"),
    "siamese": Entry("The paper's network", *_CELL, cell="short-LEConv-L2-pool2-class2"),
    "linear_graph": Entry("Linear graph model", "verifier:LinearGraph", _VERIFIER),
    "graph_network": Entry("Graph network", "verifier:GraphNetwork", _VERIFIER),
    "verifier": Entry("Verifier", "verifier:Verifier", _VERIFIER),
    "builtin": Entry("Built-in model", "builtin:Builtin"),
    "builtin_reference": Entry("Built-in model, with a reference", "builtin:Referred", ("seed",)),
}


def entry_for(name: str) -> Entry:
    if name in METHODS:
        return METHODS[name]
    if CELL_NAME.fullmatch(name.partition("+")[0]):
        Cell.named(name), TrainingAxes().named(name)  # these check its parts
        return Entry(name, *_CELL, cell=name)
    if is_own_code(name):
        return Entry(name, name, package="")
    raise ValueError(
        f"the methods are {', '.join(METHODS)}, a cell such as med-TAGConv-L2-pool2-class2, "
        "and your own as module:Class"
    )


def checked_name(name: str) -> str:
    entry_for(name)
    return name
