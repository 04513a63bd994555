"""One trained cell as a saved model, which scores new texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from avgraph.base.files import replacing
from avgraph.base.progress import track
from avgraph.base.sections import Count, Section
from avgraph.corpus.records import Case
from avgraph.lang.graphs import build_graph
from avgraph.lang.language import LanguageRecord
from avgraph.lang.registry import DEFAULT, open_language
from avgraph.models.storage import opening, save_model
from avgraph.papers.siamese.graph_table import graph_tables
from avgraph.papers.siamese.network import SiameseNetwork
from avgraph.papers.siamese.packing import GraphArrays
from avgraph.papers.siamese.settings import Cell, Labels, TrainingSettings, Widths
from avgraph.papers.siamese.training import logits, pack
from avgraph.training.weights import arrays_of, restore


class Description(Section):
    cell: Cell
    widths: Widths
    reduced_labels: Labels
    min_tokens: Count
    language: LanguageRecord = DEFAULT
    training: TrainingSettings | None = None

    def graphs(self, texts: Sequence[str]) -> GraphArrays:
        """Return the graphs of the texts that are long enough. Their ids are their places."""
        tagged = track(
            open_language(self.language, typesetting=True).annotate(texts),
            "Building graphs",
            len(texts),
        )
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
        packed = pack(graphs, self.description.cell)
        sums = np.bincount(owners, logits(self.network, packed, pairs).numpy(), len(cases))
        return np.nan_to_num(sums) / np.bincount(owners, minlength=len(cases)).clip(1)

    def save(self, folder: Path) -> None:
        language = open_language(self.description.language).record()
        fields = {
            "description": self.description.model_copy(update={"language": language}).model_dump()
        }
        with replacing(folder) as scratch:
            save_model(scratch, "siamese", fields, arrays_of(self.network, ""))

    @classmethod
    def of(cls, about: Description, arrays: dict[str, np.ndarray]) -> Self:
        return cls(about, restore(SiameseNetwork(about.cell, about.widths), arrays, ""))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with opening(folder, "siamese") as (fields, arrays):
            return cls.of(Description.model_validate(fields["description"]), arrays)
