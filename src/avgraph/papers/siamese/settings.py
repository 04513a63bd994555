"""The settings of the Siamese paper. config.yaml explains them."""

import re
from collections.abc import Mapping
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
Names = tuple[str, ...]
SPLITS = ("train", "validation", "test")


class AuthorParts(Section):
    """Each part is a list of authors, or a share of those whom no list names."""

    train: Positive | Names = 22
    validation: Positive | Names = 7
    test: Annotated[float, Field(ge=0)] | Names = 9


class PairLimits(Section):
    train: Annotated[int, Field(ge=2)] = 2048
    validation: Annotated[int, Field(ge=2)] = 754
    test: Annotated[int, Field(ge=2)] = 1070


class SplitSettings(Section):
    seed: Maybe[Seed] = None
    authors: AuthorParts = AuthorParts()
    max_pairs: PairLimits = PairLimits()
    pairs: Maybe[str] = None
    same_type_pairs: bool = False
    match_negatives: bool = False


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


def changes_in(cell: str) -> list[str]:
    """Return the `key=value` endings of a cell's name. A value may be such as 1e+30."""
    return re.split(r"\+(?!\d)", cell)[1:]


class GridSettings(Section):
    graphs: Some[KindName] = ("short", "med", "full")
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
    """Those of one run."""

    epochs: Count = 8
    patience: Maybe[Count] = 3
    batch_size: Count = 64
    learning_rate: Positive = 0.001
    edge_scale: Positive = 30
    widths: Widths = Widths()

    def flat(self) -> dict[str, Any]:
        return _flat(self)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        values = self.flat() | dict(changes)
        widths = {name: values.pop(f"{name}_width") for name in Widths.model_fields}
        return self.model_validate(values | {"widths": widths})


_USUAL = TrainingSettings()


class WidthAxes(Section):
    convolution: OneOrSome[Width] = _USUAL.widths.convolution
    gate: OneOrSome[Width] = _USUAL.widths.gate
    classifier: OneOrSome[Width] = _USUAL.widths.classifier


class TrainingAxes(Section):
    """The section `training`, in which a list makes a setting an axis of the grid."""

    epochs: OneOrSome[Count] = _USUAL.epochs
    patience: OneOrSome[Maybe[Count]] = _USUAL.patience
    batch_size: OneOrSome[Count] = _USUAL.batch_size
    learning_rate: OneOrSome[Positive] = _USUAL.learning_rate
    edge_scale: OneOrSome[Positive] = _USUAL.edge_scale
    widths: WidthAxes = WidthAxes()

    def axes(self) -> dict[str, tuple[Any, ...]]:
        return {key: values for key, values in _flat(self).items() if isinstance(values, tuple)}

    def variants(self) -> dict[str, TrainingSettings]:
        """Return each combination, under the ending that it gives a cell's name.

        The ending lists its values on the axes, but for those that are avgraph's defaults.
        """
        axes = self.axes()
        usual = _USUAL.flat()
        variants = {}
        for values in product(*axes.values()):
            chosen = dict(zip(axes, values, strict=True))
            ending = "".join(f"+{key}={x}" for key, x in chosen.items() if x != usual[key])
            variants[ending] = _USUAL.changed(_flat(self) | chosen)
        return variants

    def named(self, cell: str) -> TrainingSettings:
        """Return the plainest combination, with the changes that a cell's name lists."""
        variants = self.variants()
        plainest = min(variants, key=lambda ending: ending.count("+"))
        changes = dict(change.partition("=")[::2] for change in changes_in(cell))
        return variants[plainest].changed(changes)


def _flat(section: Section) -> dict[str, Any]:
    values = section.model_dump()
    widths = {f"{name}_width": width for name, width in values.pop("widths").items()}
    return values | widths
