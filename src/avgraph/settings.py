"""Every setting, with its type, its limits and its default. config.yaml explains them."""

import difflib
import json
import re
from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)
from pydantic_core import ErrorDetails

from avgraph.errors import AvgraphError
from avgraph.labels import CONTENT_LABELS, LABELS, GraphKind

Item = TypeVar("Item")


def _distinct(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(items))


def _known_labels(labels: tuple[str, ...]) -> tuple[str, ...]:
    if unknown := set(labels) - set(LABELS):
        raise ValueError(f"{min(unknown)} is not one of the labels {', '.join(LABELS)}")
    return tuple(label for label in LABELS if label in labels)


def _none_if_blank(value: object) -> object:
    return None if value in ("", "null", "None") else value  # as `--config` delivers them


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    return value


def _usable_folder(name: str) -> str:
    if not name.strip() or "{" in name or "}" in name:
        raise ValueError("Snakemake needs a folder name without braces")
    return name


Count = Annotated[int, Field(ge=1), BeforeValidator(_not_a_flag)]
Whole = Annotated[int, Field(ge=0), BeforeValidator(_not_a_flag)]
# Saved models carry these sizes, and a damaged one must not ask for all memory.
Depth = Annotated[Count, Field(le=32)]
Width = Annotated[Count, Field(le=2048)]
Positive = Annotated[float, Field(gt=0), BeforeValidator(_not_a_flag)]
Share = Annotated[float, Field(gt=0, lt=1)]
Some = Annotated[tuple[Item, ...], Field(min_length=1), AfterValidator(_distinct)]
Maybe = Annotated[Item | None, BeforeValidator(_none_if_blank)]
Labels = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda value: LABELS if value == "all" else value),
    AfterValidator(_known_labels),
]
Convolution = Literal["LEConv", "GraphConv", "TAGConv"]
Device = Literal["auto", "cpu", "cuda"]
HeadWidth = Annotated[Width, Field(multiple_of=4)]  # shared among four attention heads
View = Literal["graph", "phrases", "words", "characters", "punctuation"]
Method = Literal[
    "constant",
    "character_cosine",
    "compression",
    "cosine_delta",
    "impostors",
    "lambdag",
    "siamese",
    "linear_graph",
    "graph_network",
    "verifier",
]
Variant = Literal[
    "whole",
    "no_inter_sentence",
    "semantic",
    "syntactic",
    "no_intra_sentence",
    "no_word_order",
    "no_word_length",
    "no_word_frequency",
    "no_dependency_type",
    "no_sentence_order",
]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )


class AuthorShares(Section):
    train: Positive = 47
    validation: Positive = 4
    test: Positive = 5


class PairLimits(Section):
    train: Annotated[int, Field(ge=2)] = 1024
    validation: Annotated[int, Field(ge=2)] = 754
    test: Annotated[int, Field(ge=2)] = 1070


class SplitSettings(Section):
    authors: AuthorShares = AuthorShares()
    max_pairs: PairLimits = PairLimits()


class ReducedLabels(Section):
    short: Labels = LABELS
    med: Labels = _known_labels(CONTENT_LABELS)
    full: Labels = ()


class Backbone(Section):
    convolution: Convolution
    layers: Depth


class Cell(Backbone):
    """One architecture on one kind of graph."""

    graph: GraphKind
    pool_layers: Depth = 2
    class_layers: Depth = 2

    @property
    def name(self) -> str:
        sizes = f"L{self.layers}-pool{self.pool_layers}-class{self.class_layers}"
        return f"{self.graph}-{self.convolution}-{sizes}"

    @classmethod
    def named(cls, name: str) -> Self:
        fields = ("graph", "convolution", "layers", "pool_layers", "class_layers")
        values = re.split(r"-(?:L(?=[0-9])|pool|class)?", name)
        return cls.model_validate(dict(zip(fields, values, strict=True)))


class GridSettings(Section):
    graphs: Some[GraphKind] = ("short", "med", "full")
    seeds: Count = 2
    convolutions: Some[Convolution] = ("LEConv", "GraphConv", "TAGConv")
    layers: Some[Depth] = (2, 4)
    backbones: Annotated[tuple[Backbone, ...], AfterValidator(_distinct)] = (
        Backbone(convolution="LEConv", layers=2),
    )
    pool_layers: Some[Depth] = (2, 4)
    class_layers: Some[Depth] = (2, 4)

    def cells(self) -> list[Cell]:
        """Return the distinct cells of Tables 2 and 3."""
        depths = (
            Cell(graph=graph, convolution=convolution, layers=layers)
            for convolution, graph, layers in product(self.convolutions, self.graphs, self.layers)
        )
        heads = (
            Cell(graph=graph, pool_layers=pool, class_layers=classifier, **backbone.model_dump())
            for backbone, graph, pool, classifier in product(
                self.backbones, self.graphs, self.pool_layers, self.class_layers
            )
        )
        return list(dict.fromkeys([*depths, *heads]))


class Widths(Section):
    convolution: Width = 64
    gate: Width = 32
    classifier: Width = 64


class TrainingSettings(Section):
    epochs: Count = 20
    patience: Maybe[Count] = 3
    batch_size: Count = 64
    learning_rate: Positive = 0.001
    widths: Widths = Widths()


class VerifierSettings(Section):
    views: Some[View] = get_args(View)
    frequent_words: Count = 300
    features: Count = 10_000
    network_steps: Whole = 60
    author_weighting: Annotated[float, Field(ge=0)] = 15
    damped_directions: Whole = 40
    cohort: Whole = 100
    folds: Annotated[int, Field(ge=2)] = 5
    max_texts: Annotated[int, Field(ge=100)] = 3000


class ComparisonSettings(Section):
    methods: Some[Method] = get_args(Method)
    folds: Annotated[int, Field(ge=2)] = 4
    pairs: Annotated[int, Field(ge=2)] = 2000
    slow_pairs: Annotated[int, Field(ge=4)] = 40
    resamples: Annotated[int, Field(ge=20)] = 300


class TextSplitSettings(Section):
    validation: Share = 0.15
    test: Share = 0.2
    pool: bool = False


class EncoderSettings(Section):
    name: Annotated[str, Field(min_length=1)] = "sentence-transformers/all-MiniLM-L6-v2"
    precision: Literal["float32", "bfloat16"] = "float32"


class TagModelSettings(Section):
    width: HeadWidth = 64
    layers: Depth = 2
    window: Annotated[Width, Field(ge=2)] = 64
    epochs: Count = 3
    learning_rate: Positive = 0.003


class SyntaxNetworkSettings(Section):
    tree_width: Width = 64
    tree_layers: Depth = 2
    width: HeadWidth = 192
    window: Annotated[Width, Field(ge=2)] = 64
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.2
    epochs: Count = 20
    batch_size: Count = 16
    learning_rate: Positive = 0.003
    fine_tune: bool = False
    fine_tune_learning_rate: Positive = 2e-5


class AttributionSettings(Section):
    seeds: Count = 1
    shards: Count = 8
    variants: Some[Variant] = get_args(Variant)
    split: TextSplitSettings = TextSplitSettings()
    encoder: EncoderSettings = EncoderSettings()
    tag_model: TagModelSettings = TagModelSettings()
    network: SyntaxNetworkSettings = SyntaxNetworkSettings()


class Settings(Section):
    corpus: Annotated[str, Field(min_length=1)] = "presidents"
    test_corpus: Maybe[str] = None
    results_dir: Annotated[str, AfterValidator(_usable_folder)] = "results"
    seed: Annotated[int, Field(ge=0, lt=2**31), BeforeValidator(_not_a_flag)] = 0
    device: Device = "auto"
    min_tokens: Annotated[int, Field(ge=2)] = 20
    model: Literal["verifier", "siamese"] = "verifier"
    split: SplitSettings = SplitSettings()
    reduced_labels: ReducedLabels = ReducedLabels()
    grid: GridSettings = GridSettings()
    training: TrainingSettings = TrainingSettings()
    verifier: VerifierSettings = VerifierSettings()
    comparison: ComparisonSettings = ComparisonSettings()
    attribution: AttributionSettings = AttributionSettings()

    @classmethod
    def parse(cls, config: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(config)
        except ValidationError as error:
            faults = error.errors()
            # A list whose only item is wrong is also reported as empty.
            faults = [fault for fault in faults if fault["type"] != "too_short"] or faults
            raise AvgraphError("\n".join(map(cls._explain, faults))) from None

    @classmethod
    def _explain(cls, fault: ErrorDetails) -> str:
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] != "extra_forbidden":
            cause = fault["msg"].removeprefix("Value error, ")
            return f"Setting `{key}` cannot be {fault['input']!r}: {cause}."
        keys = _dotted_keys(cls().model_dump())
        moved = [known for known in keys if known.endswith(f".{fault['loc'][-1]}")]
        near = moved or difflib.get_close_matches(key, keys, n=1)
        return f"There is no setting `{key}`." + (f" Did you mean `{near[0]}`?" if near else "")

    def select(self, *keys: str) -> str:
        """Return some settings as JSON, each under the last part of its dotted key."""
        chosen = {}
        for key in keys:
            value = self.model_dump(mode="json")
            for part in key.split("."):
                value = value[part]
            chosen[part] = value
        return json.dumps(chosen, sort_keys=True)


def _dotted_keys(section: Mapping[str, Any], prefix: str = "") -> list[str]:
    return [
        key
        for name, value in section.items()
        for key in [prefix + name]
        + (_dotted_keys(value, f"{prefix}{name}.") if isinstance(value, dict) else [])
    ]
