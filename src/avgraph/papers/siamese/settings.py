"""The settings of the Siamese paper. config.yaml explains them."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

from avgraph.base.sections import (
    Count,
    Depth,
    Distinct,
    Maybe,
    OneOrSome,
    Positive,
    Section,
    Seed,
    Some,
    Width,
)
from avgraph.lang.labels import CONTENT_LABELS, LABELS, REDUCED_LABELS
from avgraph.papers.siamese.convolution_names import checked_convolution


def _known_labels(labels: tuple[str, ...]) -> tuple[str, ...]:
    if unknown := set(labels) - set(LABELS):
        raise ValueError(f"{min(unknown)} is not one of the labels {', '.join(LABELS)}")
    return tuple(label for label in LABELS if label in labels)


def _spelt_out(value: object) -> object:
    return (REDUCED_LABELS | {"all": LABELS}).get(value, value) if isinstance(value, str) else value


Labels = Annotated[tuple[str, ...], BeforeValidator(_spelt_out), AfterValidator(_known_labels)]
Convolution = Annotated[str, AfterValidator(checked_convolution)]
KindName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class AuthorShares(Section):
    train: Positive = 22
    validation: Positive = 7
    test: Positive = 9


class PairLimits(Section):
    train: Annotated[int, Field(ge=2)] = 2048
    validation: Annotated[int, Field(ge=2)] = 754
    test: Annotated[int, Field(ge=2)] = 1070


class SplitSettings(Section):
    seed: Maybe[Seed] = None
    authors: AuthorShares = AuthorShares()
    max_pairs: PairLimits = PairLimits()


class ReducedLabels(Section):
    short: Labels = LABELS
    med: Labels = _known_labels(CONTENT_LABELS)
    full: Labels = ()


class GraphRecipe(Section):
    """How tokens become one kind of graph."""

    reduced_labels: Labels = ()
    edges: Literal["next", "dependency"] = "next"
    window: Depth = 1  # how many of the next tokens


class Backbone(Section):
    convolution: Convolution
    layers: Depth


class Cell(Backbone):
    """One architecture on one kind of graph."""

    graph: KindName
    pool_layers: Depth = 2
    class_layers: Depth = 2

    @property
    def name(self) -> str:
        sizes = f"L{self.layers}-pool{self.pool_layers}-class{self.class_layers}"
        return f"{self.graph}-{self.convolution.replace(':', '.')}-{sizes}"

    @classmethod
    def named(cls, name: str) -> Self:
        """Read the start of a cell's or a run folder's name."""
        if not (found := CELL_NAME.match(name)):
            raise ValueError("a cell is named like short-LEConv-L2-pool2-class2")
        convolution = ":".join(found["convolution"].rsplit(".", 1))
        return cls.model_validate(found.groupdict() | {"convolution": convolution})


CELL_NAME = re.compile(
    r"(?P<graph>\w+)-(?P<convolution>[\w.]+)-L(?P<layers>\d+)"
    r"-pool(?P<pool_layers>\d+)-class(?P<class_layers>\d+)"
)


class GridSettings(Section):
    graphs: Some[KindName] = ("short", "med", "full")
    seeds: Count = 2
    convolutions: Some[Convolution] = ("LEConv", "GraphConv", "TAGConv")
    layers: Some[Depth] = (2, 4)
    backbones: Distinct[Backbone] = (Backbone(convolution="LEConv", layers=2),)
    pool_layers: Some[Depth] = (2, 4)
    class_layers: Some[Depth] = (2, 4)
    share_process: Literal["auto"] | bool = "auto"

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
    """Those of one run."""

    epochs: Count = 20
    patience: Maybe[Count] = 3
    batch_size: Count = 64
    learning_rate: Positive = 0.001
    edge_scale: Positive = 1
    widths: Widths = Widths()

    def flat(self) -> dict[str, Any]:
        return _flat(self)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        values = self.flat() | dict(changes)
        widths = {name: values.pop(f"{name}_width") for name in Widths.model_fields}
        return self.model_validate(values | {"widths": widths})


class WidthAxes(Section):
    convolution: OneOrSome[Width] = 64
    gate: OneOrSome[Width] = 32
    classifier: OneOrSome[Width] = 64


class TrainingAxes(Section):
    """The section `training`, in which any setting may be a list."""

    epochs: OneOrSome[Count] = 8
    patience: OneOrSome[Maybe[Count]] = 3
    batch_size: OneOrSome[Count] = 64
    learning_rate: OneOrSome[Positive] = 0.001
    edge_scale: OneOrSome[Positive] = 30
    widths: WidthAxes = WidthAxes()

    def axes(self) -> dict[str, tuple[Any, ...]]:
        return {key: x if isinstance(x, tuple) else (x,) for key, x in _flat(self).items()}

    def variants(self, trained: Sequence[Mapping[str, Any]] = ()) -> dict[str, TrainingSettings]:
        """Return each combination, under the ending of its run folders' names.

        An axis's first value adds nothing to a name. If the folders with no ending were `trained`
        with another of its values, that one keeps them, so no new value moves an old run.
        """
        axes = self.axes()
        unnamed = {
            key: next((x for x in values if any(run.get(key) == x for run in trained)), values[0])
            for key, values in axes.items()
        }
        combinations = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
        return {
            "".join(f"+{key}={x}" for key, x in chosen.items() if x != unnamed[key]): (
                TrainingSettings().changed(chosen)
            )
            for chosen in combinations
        }

    def first(self, name: str = "") -> TrainingSettings:
        """Return the first combination, with any changes that a run folder's name lists."""
        changes = dict(change.partition("=")[::2] for change in name.split("+")[1:])
        return self.variants()[""].changed(changes)


def _flat(section: Section) -> dict[str, Any]:
    values = section.model_dump()
    widths = {f"{name}_width": width for name, width in values.pop("widths").items()}
    return values | widths
