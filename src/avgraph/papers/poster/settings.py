"""The settings of the poster. config.yaml explains them."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from avgraph.base.sections import Count, Depth, Maybe, Positive, Section, Share, Some, Width

HeadWidth = Annotated[Width, Field(multiple_of=4)]  # shared among four attention heads
PostersVariant = Literal[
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
Variant = Literal[PostersVariant, "tags_and_trees", "pooled_tags"]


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
    fine_tune_epochs: Maybe[Count] = None
    fine_tune_learning_rate: Positive = 2e-5


class AttributionSettings(Section):
    seeds: Count = 1
    shards: Count = 8
    variants: Some[Variant] = get_args(PostersVariant)
    split: TextSplitSettings = TextSplitSettings()
    encoder: EncoderSettings = EncoderSettings()
    tag_model: TagModelSettings = TagModelSettings()
    network: SyntaxNetworkSettings = SyntaxNetworkSettings()
