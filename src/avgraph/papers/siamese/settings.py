"""The settings of the Siamese paper. config.yaml explains them."""

import re
from itertools import product
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

from avgraph.base.sections import Count, Depth, Distinct, Maybe, Positive, Section, Some, Width
from avgraph.lang.labels import CONTENT_LABELS, LABELS, GraphKind


def _known_labels(labels: tuple[str, ...]) -> tuple[str, ...]:
    if unknown := set(labels) - set(LABELS):
        raise ValueError(f"{min(unknown)} is not one of the labels {', '.join(LABELS)}")
    return tuple(label for label in LABELS if label in labels)


Labels = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda value: LABELS if value == "all" else value),
    AfterValidator(_known_labels),
]
Convolution = Literal["LEConv", "GraphConv", "TAGConv"]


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
    backbones: Distinct[Backbone] = (Backbone(convolution="LEConv", layers=2),)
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
