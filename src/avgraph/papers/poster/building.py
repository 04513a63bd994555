"""Build the saved model: choose its weights on validation texts, then refit it on more."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file
from scipy.special import log_softmax

from avgraph.corpus import tables
from avgraph.evidence.ridge import ridge
from avgraph.lang.registry import open_language
from avgraph.lang.tokens import Tokens
from avgraph.papers.poster.encoder import SentenceEncoder
from avgraph.papers.poster.fusion import fusion_weights
from avgraph.papers.poster.model import AttributionModel, Description
from avgraph.papers.poster.ngrams import VIEWS, Ngrams, products
from avgraph.papers.poster.parses import parser_sha256
from avgraph.papers.poster.runs import Bench
from avgraph.papers.poster.settings import TagModelSettings
from avgraph.papers.poster.tag_model import TagModel
from avgraph.papers.poster.training import Reader, Training
from avgraph.training.weights import restore

log = logging.getLogger(__name__)
EXPERTS = {"all n-grams": tuple(VIEWS)} | {view: (view,) for view in VIEWS}


class _Experts(NamedTuple):
    ngrams: Ngrams
    weights: dict[str, dict[str, np.ndarray]]  # expert -> view -> [features, authors]

    def scores(self, annotated: Sequence[Tokens]) -> np.ndarray:
        """Return [experts, texts, authors]."""
        vectors = self.ngrams.vectors(annotated)
        return np.array([sum(vectors[v] @ w for v, w in e.items()) for e in self.weights.values()])

    def merged(self, fusion: dict[str, float]) -> dict[str, np.ndarray]:
        """The experts are linear, so their weighted sum is one matrix for each view."""
        return {
            view: np.sum(
                [fusion[name] * e[view] for name, e in self.weights.items() if view in e], 0
            )
            for view in VIEWS
        }


def _fit_experts(annotated: Sequence[Tokens], labels: np.ndarray, authors: int) -> _Experts:
    ngrams, vectors = Ngrams.learn(annotated)
    kernels = {view: products(x, x) for view, x in vectors.items()}
    weights = {}
    for name, views in EXPERTS.items():
        by_text = ridge(np.mean([kernels[view] for view in views], axis=0), labels, authors)
        weights[name] = {view: vectors[view].T @ by_text / len(views) for view in views}
    return _Experts(ngrams, weights)


def build_model(
    bench: Bench,
    encoder: SentenceEncoder,
    annotated: list[Tokens],
    whole_run: Path,
    tag_model: tuple[Path, TagModelSettings],
    keep_test_out: bool,
    min_tokens: int,
    seed: int,
    scores: Path,
) -> AttributionModel:
    """Write the model's scores of the test texts, and return the model."""
    data = bench.data

    def at(*splits: str) -> list[Tokens]:
        return [annotated[row] for row in data.rows(*splits)]

    def experts_on(*splits: str) -> _Experts:
        return _fit_experts(at(*splits), data.labels[data.rows(*splits)], len(data.authors))

    held_out = [
        *experts_on("train").scores(at("validation")),
        data.read_scores(whole_run / "scores.parquet", "validation"),
    ]
    weights = fusion_weights(np.array(held_out), data.labels[data.rows("validation")])
    fusion = dict(zip([*EXPERTS, "network"], weights.tolist(), strict=True))
    log.info("Weights chosen on validation texts: %s", fusion)
    best_epoch = min(tables.read_rows(whole_run / "losses.parquet"), key=lambda row: row[2])[0]

    def refit(*splits: str) -> tuple[_Experts, Reader]:
        reader = bench.new_reader("whole", seed)
        Training(reader, bench.labelled(*splits)).fit(stop=best_epoch)
        return experts_on(*splits), reader

    experts, reader = refit("train", "validation")
    test = data.rows("test")
    of_network = reader.logits([bench.texts[row] for row in test]).numpy()
    tested = [*experts.scores(at("test")), of_network]
    data.write_scores(scores, test, log_softmax(np.tensordot(weights, tested, 1), axis=1))
    if not keep_test_out:
        experts, reader = refit("train", "validation", "test")

    tags, (tag_weights, tag_settings) = len(bench.inventory.tags), tag_model
    return AttributionModel(
        Description(
            authors=data.authors,
            min_tokens=min_tokens,
            inventory=bench.inventory,
            encoder=bench.encoder,
            tag_model=tag_settings,
            network=bench.settings,
            fusion=fusion,
            language=open_language().record(),
            parser_sha256=parser_sha256(),
        ),
        restore(TagModel(tags, tag_settings, True), load_file(tag_weights), ""),
        reader.network,
        encoder,
        experts.ngrams,
        experts.merged(fusion),
    )
