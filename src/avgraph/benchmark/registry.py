"""Every method of the comparison. It names their classes, and imports none of them."""

from typing import NamedTuple


class Entry(NamedTuple):
    title: str
    place: str  # `module:Class`, in benchmark/methods
    settings: tuple[str, ...] = ()  # its arguments, each named by the last part of its key
    slow: bool = False  # it sees `comparison.slow_pairs` of the pairs
    extra: str | None = None  # the optional packages that it needs

    @property
    def target(self) -> str:
        return f"avgraph.benchmark.methods.{self.place}"

    @property
    def module(self) -> str:
        return self.target.partition(":")[0]


_VERIFIER = ("verifier", "min_tokens", "seed")
METHODS = {
    "constant": Entry("Constant answer", "constant:Constant"),
    "character_cosine": Entry("Character 4-gram cosine", "character_cosine:CharacterCosine"),
    "compression": Entry("Compression", "compression:Compression"),
    "cosine_delta": Entry("Cosine Delta", "cosine_delta:CosineDelta"),
    "impostors": Entry("General Impostors", "impostors:Impostors", ("seed",)),
    "lambdag": Entry("LambdaG", "lambdag:LambdaG", ("seed",), slow=True, extra="comparison"),
    "siamese": Entry(
        "The paper's network",
        "siamese:Siamese",
        ("training", "split", "reduced_labels.short", "seed"),
    ),
    "linear_graph": Entry("Linear graph model", "verifier:LinearGraph", _VERIFIER),
    "graph_network": Entry("Graph network", "verifier:GraphNetwork", _VERIFIER),
    "verifier": Entry("Verifier", "verifier:Verifier", _VERIFIER),
}


def checked_name(name: str) -> str:
    if name not in METHODS:
        raise ValueError(f"the methods are {', '.join(METHODS)}")
    return name
