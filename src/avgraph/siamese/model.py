"""One trained cell as a saved model, which scores new texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import numpy as np
import torch

from avgraph.corpus.records import Case
from avgraph.files import replacing
from avgraph.graphs.cooccurrence import build_graph
from avgraph.graphs.table import graph_tables
from avgraph.progress import track
from avgraph.saved_models import opening, save_model
from avgraph.settings import Cell, Count, Labels, Section, Widths
from avgraph.siamese.network import SiameseNetwork
from avgraph.siamese.packing import GraphArrays
from avgraph.siamese.training import logits, pack
from avgraph.tokens.tagging import tag_texts
from avgraph.weights import arrays_of, restore


class Description(Section):
    cell: Cell
    widths: Widths
    reduced_labels: Labels
    min_tokens: Count
    treatment: Literal["paper"] = "paper"

    def graphs(self, texts: Sequence[str]) -> GraphArrays:
        """Return the graphs of the texts that are long enough. Their ids are their places."""
        tagged = track(tag_texts(texts, self.treatment), "Building graphs", len(texts))
        graphs = [
            (str(place), build_graph(text, self.reduced_labels))
            for place, text in enumerate(tagged)
            if len(text) >= self.min_tokens
        ]
        return GraphArrays.from_tables(*graph_tables(graphs))


@dataclass(frozen=True)
class SiameseModel:
    description: Description
    network: SiameseNetwork

    def logits(self, cases: Sequence[Case]) -> np.ndarray:
        """Return each case's mean logit over its known texts, or 0 where a side is too short."""
        texts = list(dict.fromkeys(t for known, questioned in cases for t in (*known, questioned)))
        graphs = self.description.graphs(texts)
        numbers = {texts[int(place)]: number for number, place in enumerate(graphs.doc_ids)}
        rows = [
            (case, numbers[text], numbers[questioned])
            for case, (known, questioned) in enumerate(cases)
            for text in known
            if text in numbers and questioned in numbers
        ]
        if not rows:
            return np.zeros(len(cases))
        owners, pairs = np.array(rows)[:, 0], np.array(rows)[:, 1:]
        packed = pack(graphs, self.description.cell, torch.device("cpu"))
        sums = np.bincount(owners, logits(self.network, packed, pairs).numpy(), len(cases))
        return np.nan_to_num(sums) / np.bincount(owners, minlength=len(cases)).clip(1)

    def save(self, folder: Path) -> None:
        fields = {"description": self.description.model_dump()}
        with replacing(folder) as scratch:
            save_model(scratch, "siamese", fields, arrays_of(self.network, ""))

    @classmethod
    def of(cls, about: Description, arrays: dict[str, np.ndarray]) -> Self:
        return cls(about, restore(SiameseNetwork(about.cell, about.widths), arrays, ""))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with opening(folder, "siamese") as (fields, arrays):
            return cls.of(Description.model_validate(fields["description"]), arrays)
