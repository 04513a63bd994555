"""The network's jobs: pretrain the POS model, fine-tune the encoder, and train one variant."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from safetensors.torch import load_file, save

from avgraph.base.files import write_bytes, write_json
from avgraph.base.provenance import provenance
from avgraph.corpus import tables
from avgraph.papers.poster import schemas
from avgraph.papers.poster.checkpoint import Checkpoint
from avgraph.papers.poster.dataset import Dataset
from avgraph.papers.poster.forest import Forest, Inventory, forests
from avgraph.papers.poster.network import Parts, Sizes
from avgraph.papers.poster.settings import EncoderSettings, SyntaxNetworkSettings, TagModelSettings
from avgraph.papers.poster.tag_model import (
    TagModel,
    masked_accuracy,
    pretrain,
    with_states,
    word_states,
)
from avgraph.papers.poster.training import Epoch, Labelled, Reader, Training
from avgraph.training.devices import device_name

if TYPE_CHECKING:  # transformers is slow to import
    from avgraph.papers.poster.encoder import SentenceEncoder

SHOWN_SENTENCES = 24


def read_forests(data: Dataset, shards: list[Path]) -> tuple[list[Forest], Inventory]:
    columns = [name for name in schemas.PARSES.names if name != "word"]
    parses = pa.concat_tables(tables.read_table(shard, *columns) for shard in shards)
    parses = parses.filter(pc.field("doc_id").isin(data.doc_ids))
    trained = pc.field("doc_id").isin([data.doc_ids[row] for row in data.rows("train")])
    inventory = Inventory.of(parses.filter(trained))
    found = forests(parses, inventory, dict(zip(data.doc_ids, data.texts, strict=True)))
    return [found[doc_id] for doc_id in data.doc_ids], inventory


def pretrain_tag_model(
    data: Dataset,
    parses: list[Path],
    settings: TagModelSettings,
    word_order: bool,
    seed: int,
    device: torch.device,
    folder: Path,
) -> None:
    """Write the model, its masked accuracy, and every word's state for the variants to share."""
    texts, inventory = read_forests(data, parses)
    train, validation = ([texts[row] for row in data.rows(s)] for s in ("train", "validation"))
    torch.manual_seed(seed)
    model = TagModel(len(inventory.tags), settings, word_order).to(device)
    pretrain(model, train, settings)
    write_json(folder / "accuracy.json", masked_accuracy(model, train, validation))
    write_bytes(folder / "states.safetensors", save({"states": word_states(model, texts)}))
    write_bytes(folder / "weights.safetensors", save(model.cpu().state_dict()))


@dataclass(frozen=True)
class Bench:
    """All that a network is trained from."""

    data: Dataset
    texts: list[Forest]
    inventory: Inventory
    settings: SyntaxNetworkSettings
    encoder: EncoderSettings
    device: torch.device

    @classmethod
    def read(
        cls,
        data: Dataset,
        parses: list[Path],
        states: Path,
        vectors: list[Path],
        settings: Mapping[str, Any],
        device: torch.device,
    ) -> Self:
        """`settings` holds the sections `network` and `encoder`. Fine-tuning needs no vectors."""
        texts, inventory = read_forests(data, parses)
        texts = with_states(texts, load_file(states)["states"])
        texts = _with_vectors(texts, data.doc_ids, vectors) if vectors else texts
        network = SyntaxNetworkSettings(**settings["network"])
        return cls(data, texts, inventory, network, EncoderSettings(**settings["encoder"]), device)

    def labelled(self, *splits: str) -> Labelled:
        rows = self.data.rows(*splits)
        return [self.texts[row] for row in rows], torch.tensor(self.data.labels[rows])

    def new_reader(
        self, variant: str, seed: int, encoder: "SentenceEncoder | None" = None
    ) -> Reader:
        """With an `encoder`, that trains too."""
        vector_width = encoder.width if encoder else self.texts[0].vectors.shape[1]
        relations, state_width = len(self.inventory.relations), self.texts[0].states.shape[1]
        sizes = Sizes(len(self.data.authors), relations, state_width, vector_width)
        torch.manual_seed(seed)
        reader = Reader(sizes, self.settings, Parts.of(variant), encoder, self.encoder.precision)
        return reader.to(self.device)


def _with_vectors(texts: list[Forest], doc_ids: list[str], shards: list[Path]) -> list[Forest]:
    vectors: dict[str, torch.Tensor] = {}
    for shard in filter(len, map(tables.read_table, shards)):
        values = torch.tensor(pc.list_flatten(shard["vector"]).to_numpy()).view(len(shard), -1)
        firsts = np.flatnonzero(shard["sentence"].to_numpy() == 0).tolist()
        owners = shard["doc_id"].take(firsts).to_pylist()
        vectors.update(zip(owners, values.tensor_split(firsts[1:]), strict=True))
    return [replace(t, vectors=vectors[doc_id]) for t, doc_id in zip(texts, doc_ids, strict=True)]


def fine_tune(
    bench: Bench, encoder: "SentenceEncoder", seed: int, checkpoint: Checkpoint, corpus_digest: str
) -> None:
    """Train the encoder within the whole network, and write its weights beside the checkpoint.

    The rest of the network needs many more epochs, which cost little once the vectors are stored.
    """
    reader = bench.new_reader("whole", seed, encoder)
    losses = Training(reader, bench.labelled("train"), checkpoint).fit(bench.labelled("validation"))
    _write_weights(checkpoint.file.parent / "encoder.safetensors", encoder)
    _write_record(bench, "whole", seed, losses, checkpoint, corpus_digest)


def train_variant(
    bench: Bench, variant: str, seed: int, checkpoint: Checkpoint, corpus_digest: str
) -> None:
    """Write a run beside its checkpoint: weights, losses, settings and the held-out scores."""
    folder, reader = checkpoint.file.parent, bench.new_reader(variant, seed)
    losses = Training(reader, bench.labelled("train"), checkpoint).fit(bench.labelled("validation"))
    rows = np.concatenate([bench.data.rows("validation"), bench.data.rows("test")])
    logits = reader.logits([bench.texts[row] for row in rows])
    bench.data.write_scores(folder / "scores.parquet", rows, logits.log_softmax(1).numpy())
    _write_attention(bench, reader, rows, folder)
    _write_weights(folder / "weights.safetensors", reader)
    _write_record(bench, variant, seed, losses, checkpoint, corpus_digest)


def _write_weights(file: Path, module: torch.nn.Module) -> None:
    weights = {name: value.to("cpu", copy=True) for name, value in module.state_dict().items()}
    write_bytes(file, save(weights))


def _write_record(
    bench: Bench,
    variant: str,
    seed: int,
    losses: list[Epoch],
    checkpoint: Checkpoint,
    corpus_digest: str,
) -> None:
    folder = checkpoint.file.parent
    tables.write_rows(folder / "losses.parquet", schemas.LOSSES, losses)
    record = {
        "variant": variant,
        "seed": seed,
        "network": bench.settings.model_dump(),
        "encoder": bench.encoder.model_dump() if Parts.of(variant).semantic else None,
        "best_epoch": min(losses, key=lambda epoch: epoch[2])[0],
        "device": bench.device.type,
        "hardware": device_name(bench.device),
    }
    write_json(folder / "settings.json", record | provenance(checkpoint.started, corpus_digest))


def _write_attention(bench: Bench, reader: Reader, rows: np.ndarray, folder: Path) -> None:
    """Write the attention over one of these texts."""
    shown = min(rows, key=lambda row: abs(len(bench.texts[row].sizes) - SHOWN_SENTENCES * 0.7))
    with torch.no_grad():
        attention = reader([bench.texts[shown]]).attention
    weights = [] if attention is None else attention[0, :SHOWN_SENTENCES, :SHOWN_SENTENCES].tolist()
    tables.write_rows(
        folder / "attention.parquet",
        schemas.ATTENTION,
        (
            (bench.data.doc_ids[shown], number, bench.texts[shown].sentences[number], line)
            for number, line in enumerate(weights)
        ),
    )
