"""One trained cell as a saved model, which scores new texts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.numpy import load_file

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing
from avgraph.base.own_code import is_own_code
from avgraph.base.progress import track
from avgraph.base.sections import Count
from avgraph.base.shards import batches
from avgraph.corpus.records import Case
from avgraph.corpus.token_table import GROUP_CHARACTERS, token_table
from avgraph.evidence.notices import Notice
from avgraph.lang.detection import NoLanguage
from avgraph.lang.language import LanguageRecord
from avgraph.lang.registry import open_language
from avgraph.models.storage import opening, save_model
from avgraph.papers.siamese.graph_table import graph_tables
from avgraph.papers.siamese.network import SiameseNetwork
from avgraph.papers.siamese.packing import GraphArrays, PackedGraphs
from avgraph.papers.siamese.settings import Cell, GraphRecipe, TrainingSettings, Widths
from avgraph.papers.siamese.training import logits, pack
from avgraph.tasks.choice import require_language
from avgraph.tasks.sides import too_short
from avgraph.training.weights import arrays_of, restore


class Description(GraphRecipe):
    cell: Cell
    widths: Widths
    min_tokens: Count
    language: LanguageRecord
    training: TrainingSettings

    def graphs(self, texts: Sequence[str]) -> GraphArrays:
        """Return the graphs of the texts that are long enough. Their ids are their places."""
        tagged = open_language(self.language, typesetting=True).annotate(texts)
        kept = (
            (str(place), text)
            for place, text in enumerate(track(tagged, "Building graphs", len(texts)))
            if len(text) >= self.min_tokens
        )
        parts = []
        for batch in batches(kept, lambda row: len(row[1].text), GROUP_CHARACTERS):
            if self.edges == "dependency":
                from avgraph.papers.poster.parses import parse

                parts.append(graph_tables(parse([(i, text.text) for i, text in batch]), self))
            else:
                parts.append(graph_tables(token_table(*zip(*batch, strict=True)), self))
        return GraphArrays.from_tables((p[0] for p in parts), (p[1] for p in parts))

    def packed(self, graphs: GraphArrays, device: str = "cpu") -> PackedGraphs:
        return pack(graphs, self.cell, torch.device(device), self.training.edge_scale)


@dataclass(frozen=True)
class SiameseModel:
    description: Description
    network: SiameseNetwork

    def refusals(self, case: Case, stated_language: str | None) -> list[Notice]:
        """Return why a case must get no answer."""
        about = self.description
        try:
            require_language(about.language.code, [*case.known, case.questioned], stated_language)
        except NoLanguage as error:
            return [Notice("language", str(error))]
        count = open_language(about.language, typesetting=True).count_tokens
        shorter_side = min(max(map(count, case.known), default=0), count(case.questioned))
        return [too_short(about.min_tokens)] if shorter_side < about.min_tokens else []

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
        packed = self.description.packed(graphs)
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
    def of_run(
        cls, run: Path, recipe: GraphRecipe, language: LanguageRecord, min_tokens: int
    ) -> Self:
        record = json.loads((run / "settings.json").read_bytes())
        if record["diverged"]:
            raise AvgraphError("Training diverged. Lower the setting `training.learning_rate`.")
        trained = {key: record[key] for key in ("cell", "training")}
        trained |= {"widths": record["training"]["widths"], "language": language}
        about = Description(**dict(recipe), **trained, min_tokens=min_tokens)
        return cls.of(about, load_file(run / "weights.safetensors"))

    @classmethod
    def load(cls, folder: Path, allowed: str | None = None) -> Self:
        """A model cannot have code imported: a convolution of one's own must be `allowed`."""
        with opening(folder, "siamese") as (fields, arrays):
            about = Description.model_validate(fields["description"])
            if is_own_code(name := about.cell.convolution) and name != allowed:
                raise AvgraphError(
                    f"The model in {folder} needs the code {name}. If you have that, and trust "
                    f"it, add --convolution {name}"
                )
            return cls.of(about, arrays)
