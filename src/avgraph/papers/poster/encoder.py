"""Sentence vectors from a pretrained text encoder."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import huggingface_hub.constants
import numpy as np
import torch
import transformers
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.papers.poster import schemas
from avgraph.papers.poster.forest import Inventory, forests

BATCH_TOKENS = 1024  # padding included
# On CUDA, transformers would fetch kernels from the hub, and fail offline.
_NO_KERNELS = {"use_kernels": False}


class SentenceEncoder(nn.Module):
    """The mean of a sentence's word-piece states. A long sentence is read in windows."""

    def __init__(self, name: str, fine_tuned: Path | None = None) -> None:
        super().__init__()
        # Or the hub's client would call home, even for a model that is in the cache.
        huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            try:  # with the cache filled, nothing is asked of the network
                self._load(name, local_files_only=True)
            except OSError:
                self._load(name, local_files_only=False)
        except Exception as error:  # the hub's client raises its own kinds, and its transport's
            raise AvgraphError(
                f"Could not load the encoder {name} ({str(error).strip().splitlines()[0]}). "
                "Check its name in the settings and the network, or give a model's folder."
            ) from error
        if fine_tuned:
            self.load_state_dict(load_file(fine_tuned))

    def _load(self, name: str, local_files_only: bool) -> None:
        options = {"local_files_only": local_files_only, "trust_remote_code": False}
        self.model = transformers.AutoModel.from_pretrained(
            name, use_safetensors=True, dtype=torch.float32, **options, **_NO_KERNELS
        )
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        # Without its vocabulary file, transformers makes a tokenizer of special tokens alone.
        if len(self.tokenizer) < self.model.config.vocab_size / 2:
            raise OSError("its tokenizer is incomplete: a file is missing")
        self.width: int = self.model.config.hidden_size
        self.window = min(self.tokenizer.model_max_length, 512)
        self._try_out()

    @torch.inference_mode()
    def _try_out(self) -> None:
        """Fail now, and not in the middle of a text, if the parts do not fit together."""
        if max(self.tokenizer.get_vocab().values()) >= self.model.config.vocab_size:
            raise ValueError("its tokenizer has pieces that its model lacks")
        whole_window_and_unknown_piece = "a " * self.window + "\N{GOTHIC LETTER AHSA}"
        if not self([whole_window_and_unknown_piece]).isfinite().all():
            raise ValueError("its vectors are not sound numbers")

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        for weights in folder.glob("*.safetensors"):  # they are written for their owner alone
            shutil.copymode(folder / "config.json", weights)

    def forward(self, sentences: Sequence[str]) -> Tensor:
        """Return [sentences, width]."""
        device = self.model.device
        sums = torch.zeros(len(sentences), self.width, device=device)
        counts = torch.zeros(len(sentences), 1, device=device)
        if not sentences:
            return sums
        encoded = self.tokenizer(
            list(sentences), truncation=True, max_length=self.window, return_overflowing_tokens=True
        )
        windows = list(map(torch.tensor, encoded["input_ids"]))
        owners = torch.tensor(encoded["overflow_to_sample_mapping"], device=device)
        for batch in track(_similar_lengths(list(map(len, windows))), "Encoding sentences"):
            pieces = pad_sequence([windows[row] for row in batch], batch_first=True).to(device)
            lengths = torch.tensor([[len(windows[row])] for row in batch], device=device)
            present = torch.arange(pieces.shape[1], device=device) < lengths
            states = self.model(input_ids=pieces, attention_mask=present).last_hidden_state
            sums.index_add_(0, owners[batch], (states.float() * present[:, :, None]).sum(1))
            counts.index_add_(0, owners[batch], lengths.float())
        return sums / counts


def _similar_lengths(lengths: list[int]) -> list[list[int]]:
    """Batch the windows in order of length, so that little time goes to padding."""
    order = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    batches, start = [], 0
    while start < len(order):
        size = max(1, BATCH_TOKENS // max(lengths[order[start]], 1))
        batches.append(order[start : start + size])
        start += size
    return batches


def frozen_vectors(
    encoder: SentenceEncoder, sentences: Sequence[str], precision: str, device: torch.device | str
) -> np.ndarray:
    encoder.to(device, getattr(torch, precision)).eval()
    with torch.inference_mode():
        return encoder(sentences).cpu().numpy()


def encode_shard(
    documents: Path,
    parses: Path,
    encoder: SentenceEncoder,
    precision: str,
    device: torch.device,
    output: Path,
) -> None:
    texts = tables.read_column(documents, "text")
    parsed = forests(tables.read_table(parses), Inventory(tags=[], relations=[]), texts)
    places = [(doc_id, n) for doc_id, text in parsed.items() for n in range(len(text.sentences))]
    sentences = [sentence for text in parsed.values() for sentence in text.sentences]
    vectors = frozen_vectors(encoder, sentences, precision, device)
    rows = ((*place, vector) for place, vector in zip(places, vectors, strict=True))
    tables.write_rows(output, schemas.SENTENCE_VECTORS, rows)
