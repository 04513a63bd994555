"""The settings of the targets `comparison` and `benchmark`. config.yaml explains them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, model_validator

from avgraph.base.errors import AvgraphError
from avgraph.base.sections import Maybe, Section
from avgraph.benchmark.designs import PLAIN, Design, Sizes
from avgraph.benchmark.registry import Methods

CorpusName = Annotated[str, Field(pattern=r"^\w[\w .-]*$")]
ColumnNames = dict[Literal["author", "text", "discourse_type", "source"], str]


class ComparisonSettings(Section):
    methods: Methods = (
        *("constant", "character_cosine", "compression", "cosine_delta", "impostors", "lambdag"),
        *("siamese", "linear_graph", "graph_network", "verifier"),
    )
    folds: Annotated[int, Field(ge=2)] = 4
    pairs: Annotated[int, Field(ge=2)] = 2000
    slow_pairs: Annotated[int, Field(ge=4)] = 40
    resamples: Annotated[int, Field(ge=20)] = 300


class CorpusSettings(Section):
    corpus: Annotated[str, Field(min_length=1)]
    test_corpus: Maybe[str] = None
    columns: Maybe[ColumnNames] = None  # None follows the setting `columns`
    development: bool = False
    note: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_one_path(cls, value: Any) -> Any:
        return {"corpus": value} if isinstance(value, str | int) else value

    def standing(self) -> str:
        """Return what each of its rows says of the data."""
        words = ["development" if self.development else "not development", self.note]
        return "; ".join(filter(None, words))


class Study(NamedTuple):
    """One corpus under one design."""

    corpus: str
    design: Design
    lenders: list[str]  # the corpora that methods learn from, if not from this one

    @property
    def name(self) -> str:
        return self.corpus if self.design.name == PLAIN else f"{self.corpus}+{self.design.name}"


class BenchmarkSettings(Sizes):
    methods: Methods = (
        *("character_cosine", "compression", "cosine_delta", "impostors", "siamese"),
        *("builtin", "builtin_reference"),
    )
    designs: Annotated[tuple[Design, ...], Field(min_length=1)] = (Design(name=PLAIN),)
    resamples: Annotated[int, Field(ge=20)] = 300

    def whole_designs(self) -> list[Design]:
        """Return the designs, with what they leave open filled in, and curves as their points."""
        shared = {key: getattr(self, key) for key in [*Sizes.model_fields, "methods"]}
        designs = []
        for design in self.designs:
            own = {key: value for key, value in design if key in design.model_fields_set and value}
            designs += design.model_copy(update=shared | own).points()
        return designs

    def studies(self, corpora: Mapping[str, object]) -> dict[str, Study]:
        studies = {}
        for design in self.whole_designs():
            where = f"Setting `benchmark.designs`: {design.name}"
            names = list(design.corpora or corpora)
            if unknown := set(names) - set(corpora):
                raise AvgraphError(f"{where} names {min(unknown)}, which `corpora` lacks.")
            if design.learn_from != "own" and len(names) < 2:
                raise AvgraphError(f"{where} learns from other corpora, so it needs two or more.")
            for place, name in enumerate(names):
                others = names[place + 1 :] + names[:place]
                lenders = {"own": [], "others": others, "next": others[:1]}[design.learn_from]
                study = Study(name, design, lenders)
                if study.name in studies:
                    raise AvgraphError(f"{where} stands twice. Give each design its own `name`.")
                studies[study.name] = study
        return studies
