"""Train a verifier's front end: its encoder, and what is usual for unseen authors."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from avgraph.base.errors import AvgraphError, listing
from avgraph.corpus.records import Document
from avgraph.encoders.joint import JointEncoder
from avgraph.evidence.quality import POOLING, WINDOWS, FrontEnd, Usual
from avgraph.models.portable import portable_backend
from avgraph.models.verifier import Model
from avgraph.training.encoder import Groundwork
from avgraph.training.settings import VerifierSettings
from avgraph.training.trials import manageable_authors

Front = FrontEnd[JointEncoder]
USUAL_SAMPLE = 600  # texts


def train_front(
    documents: Sequence[Document],
    others: Sequence[Sequence[Document]],
    settings: VerifierSettings,
    seed: int,
    language: str,
) -> Front:
    """`others` are the corpora that will calibrate it."""
    unseen = {text.author for texts in others for text in texts}
    if shared := sorted({str(text.author) for text in documents if text.author in unseen}):
        raise AvgraphError(
            f"`calibration.corpora` must not hold authors of `corpus`, but has {listing(shared)}."
        )
    front = fit_front(Groundwork(documents, settings, seed, language), np.arange(len(documents)))
    samples = ((front, manageable_authors(texts, seed)[::6]) for texts in others)
    return replace(front, usual=usual_divergences(samples))


def fit_front(ground: Groundwork, rows: np.ndarray) -> Front:
    encoder = ground.fit_encoder(rows)
    return FrontEnd(ground.language, encoder, ground.common_directions(encoder, rows), {}, POOLING)


def usual_divergences(unseen: Iterable[tuple[Front, Sequence[Document]]]) -> dict[int, Usual]:
    """Measure some texts by the encoders that did not learn from them."""
    found = []
    for front, texts in unseen:
        some = texts[:: len(texts) // USUAL_SAMPLE + 1]
        for tokens in filter(len, front.language.annotate(text.text for text in some)):
            windows = [window for window in WINDOWS if window <= len(tokens)]
            found.append(front.encoder.embed(tokens, windows).divergences)
    by_window = {w: np.array([text[w] for text in found if w in text]) for w in WINDOWS}
    return {w: Usual.of(rows) for w, rows in by_window.items() if len(rows) >= min(20, len(found))}


def uncalibrated(front: Front, settings: VerifierSettings, min_tokens: int, seed: int) -> Model:
    chosen = settings.model_dump(mode="json") | {"seed": seed}
    return Model(front, portable_backend(), min_tokens, None, chosen)
