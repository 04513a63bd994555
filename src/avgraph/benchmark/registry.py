"""The methods that can be compared. It names their classes, and imports none of them."""

import json
import re
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Discriminator, Field, JsonValue, Tag

from avgraph.base.own_code import is_own_code
from avgraph.base.sections import Section
from avgraph.papers.siamese.settings import CELL_NAME, Cell, TrainingAxes

_NUMBER_OR_FLAG = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?|true|false", re.IGNORECASE)


class Entry(NamedTuple):
    title: str
    place: str  # `module:Class`, in benchmark/methods
    settings: tuple[str, ...] = ()  # its arguments, each named by the last part of its key
    arguments: tuple[tuple[str, Any], ...] = ()  # and those that no setting gives
    slow: bool = False  # it sees `comparison.slow_pairs` of the pairs
    gpu: bool = False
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
_CELL = Entry("", "siamese:Siamese", ("training", "split.max_pairs", "seed"), gpu=True)
_REFERRED = "builtin:Builtin", ("seed",)
METHODS = {
    "constant": Entry("Constant answer", "constant:Constant"),
    "character_cosine": Entry("Character 4-gram cosine", "character_cosine:CharacterCosine"),
    "compression": Entry("Compression", "compression:Compression"),
    "cosine_delta": Entry("Cosine Delta", "cosine_delta:CosineDelta"),
    "impostors": Entry("General Impostors", "impostors:Impostors", ("seed",)),
    "lambdag": Entry("LambdaG", "lambdag:LambdaG", ("seed",), slow=True, extra="comparison"),
    "siamese": _CELL._replace(title="The paper's network", cell="short-LEConv-L2-pool2-class2"),
    "linear_graph": Entry("Linear graph model", "verifier:LinearGraph", _VERIFIER),
    "graph_network": Entry("Graph network", "verifier:GraphNetwork", _VERIFIER),
    "verifier": Entry("Verifier", "verifier:Verifier", _VERIFIER),
    "builtin": Entry("Built-in model", "builtin:Builtin"),
    "builtin_reference": Entry("Built-in model, with a reference", *_REFERRED, (("texts", 50),)),
    "builtin_named": Entry(
        "Built-in model, with a named reference", *_REFERRED, (("writers", 20),)
    ),
}
_QUESTIONS = Entry("Built-in model", "questions:Questions")


def entry_for(name: str, task: str = "verify") -> Entry:
    if name == "builtin" and task != "verify":
        return _QUESTIONS
    if name in METHODS:
        return METHODS[name]
    if CELL_NAME.fullmatch(name.partition("+")[0]):
        Cell.named(name), TrainingAxes().named(name)  # these check its parts
        return _CELL._replace(title=name, cell=name)
    if is_own_code(name):
        return Entry(name, name, package="")
    if "/" in name:
        model = (("model", name),)
        return Entry(name, "pretrained:Pretrained", arguments=model, gpu=True, extra="attribution")
    raise ValueError(
        f"the methods are {', '.join(METHODS)}, a cell such as med-TAGConv-L2-pool2-class2, "
        "a Hugging Face encoder as OWNER/NAME, and your own as module:Class"
    )


def _checked_name(name: str) -> str:
    entry_for(name)
    return name


def _typed(value: JsonValue) -> JsonValue:
    """`--config` delivers every value as text, and so does YAML a number such as 1e-3."""
    is_spelt = isinstance(value, str) and _NUMBER_OR_FLAG.fullmatch(value)
    return json.loads(str(value).lower()) if is_spelt else value


MethodName = Annotated[str, AfterValidator(_checked_name)]


class MethodSettings(Section):
    method: MethodName
    name: str = ""  # of its rows, if that is not `method`
    arguments: dict[str, Annotated[JsonValue, AfterValidator(_typed)]] = Field(default_factory=dict)
    gpu: bool | None = None  # None leaves it to the entry

    @property
    def label(self) -> str:
        return self.name or self.method

    @property
    def file_name(self) -> str:
        """Not every file system takes a colon in a name."""
        return re.sub(r"[^\w+=.-]", "_", self.label.replace(":", "."))


def by_file_name(methods: tuple[str | MethodSettings, ...]) -> dict[str, MethodSettings]:
    found: dict[str, MethodSettings] = {}
    for given in methods:
        method = MethodSettings(method=given) if isinstance(given, str) else given
        if found.setdefault(method.file_name, method) != method:
            raise ValueError(f"two methods are called {method.label}: give each its own `name`")
    return found


def _named_apart(methods: tuple[str | MethodSettings, ...]) -> tuple[str | MethodSettings, ...]:
    by_file_name(methods)
    return methods


def _form(method: Any) -> str:
    return "[mapping]" if isinstance(method, dict | MethodSettings) else "[name]"


_Method = Annotated[MethodName, Tag("[name]")] | Annotated[MethodSettings, Tag("[mapping]")]
Methods = Annotated[
    tuple[Annotated[_Method, Discriminator(_form)], ...],
    Field(min_length=1),
    AfterValidator(_named_apart),
]
