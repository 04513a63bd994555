"""Parsed texts as tensors: a forest of dependency trees, one tree a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from typing import Annotated, Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from pydantic import BaseModel, Field
from torch import Tensor

LONGEST_WORD, HIGHEST_BAND = 20, 8

Label = Annotated[str, Field(max_length=100)]  # with a limit, pydantic also checks the Unicode


class Inventory(BaseModel):
    """The tags and relations of the training texts. Number 0 stands for any other."""

    tags: list[Label]
    relations: list[Label]

    @classmethod
    def of(cls, parses: pa.Table) -> Self:
        tags, relations = (sorted(parses[c].unique().to_pylist()) for c in ("tag", "relation"))
        return cls(tags=tags, relations=relations)


@dataclass(frozen=True)
class Forest:
    """One text, or several laid end to end."""

    tags: Tensor  # [words]
    lengths: Tensor  # [words]
    bands: Tensor  # [words]
    relations: Tensor  # [words], of each word to its head
    heads: Tensor  # [words], the step from each word to its head; 0 at a root
    states: Tensor  # [words, width], from the POS language model
    sizes: Tensor  # [sentences], in words
    positions: Tensor  # [sentences], in their text
    vectors: Tensor  # [sentences, width], from the frozen encoder
    sentences: list[str]
    counts: Tensor  # [texts], in sentences

    @classmethod
    def join(cls, forests: Sequence[Self], device: torch.device) -> Self:
        tensors: dict[str, Any] = {
            field.name: torch.cat([getattr(forest, field.name) for forest in forests]).to(device)
            for field in fields(cls)
            if field.name != "sentences"
        }
        return cls(sentences=[text for forest in forests for text in forest.sentences], **tensors)

    def take(self, sentences: Tensor) -> Self:
        """Return these sentences of one text, in this order. They keep their positions."""
        sizes = self.sizes[sentences]
        shifts = starts(self.sizes)[sentences] - starts(sizes)
        words = torch.arange(int(sizes.sum())) + shifts.repeat_interleave(sizes)
        by_word = ("tags", "lengths", "bands", "relations", "heads", "states")
        return replace(
            self,
            **{name: getattr(self, name).index_select(0, words) for name in by_word},
            sizes=sizes,
            positions=self.positions[sentences],
            vectors=self.vectors[sentences],
            sentences=[self.sentences[sentence] for sentence in sentences.tolist()],
            counts=torch.tensor([len(sentences)]),
        )


def starts(sizes: Tensor) -> Tensor:
    return sizes.cumsum(0) - sizes


def windows(sizes: Tensor, window: int, keys: Tensor | None = None) -> tuple[Tensor, Tensor]:
    """Cut groups of these sizes into windows. Return an order of the items, and their windows.

    With `keys`, each group is sorted by them first, so that its own order leaves no trace.
    """
    group = torch.repeat_interleave(sizes)
    order = torch.arange(len(group), device=sizes.device)
    rank = order - starts(sizes)[group]
    if keys is not None:
        order = keys.argsort(stable=True)
        order = order[group[order].argsort(stable=True)]
    return order, (rank % window == 0).cumsum(0) - 1


def forests(parses: pa.Table, inventory: Inventory, texts: dict[str, str]) -> dict[str, Forest]:
    """Return each parsed text's forest, as yet without states and vectors."""

    def numbers(column: str, known: list[str]) -> Tensor:
        places = pc.index_in(parses[column], pa.array(known, pa.string())).fill_null(-1)
        return torch.tensor(places.to_numpy() + 1)

    def column(name: str) -> Tensor:
        return torch.tensor(parses[name].to_numpy())

    by_word = {
        "tags": numbers("tag", inventory.tags),
        "lengths": column("length").clamp(max=LONGEST_WORD),
        "bands": column("frequency_band").clamp(max=HIGHEST_BAND),
        "relations": numbers("relation", inventory.relations),
        "heads": column("head") - column("position"),
    }
    starts_sentence = parses["position"].to_numpy() == 0
    starts_text = np.flatnonzero(starts_sentence & (parses["sentence"].to_numpy() == 0))
    offsets = parses["start"].to_numpy(), parses["end"].to_numpy()
    found = {}
    for start, end in pairwise([*starts_text, len(parses)]):
        doc_id = parses["doc_id"][start].as_py()
        bounds = np.append(start + np.flatnonzero(starts_sentence[start:end]), end)
        spans = zip(offsets[0][bounds[:-1]], offsets[1][bounds[1:] - 1], strict=True)
        found[doc_id] = Forest(
            **{name: values[start:end] for name, values in by_word.items()},
            states=torch.zeros(end - start, 0),
            sizes=torch.tensor(np.diff(bounds)),
            positions=torch.arange(len(bounds) - 1),
            vectors=torch.zeros(len(bounds) - 1, 0),
            sentences=[texts[doc_id][a:b].replace("<nl>", " ") for a, b in spans],
            counts=torch.tensor([len(bounds) - 1]),
        )
    return found
