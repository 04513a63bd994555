"""A verifier's place in a saved model."""

from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing
from avgraph.base.sections import Count, Positive, Section
from avgraph.encoders.correction import CorrectedEncoder
from avgraph.encoders.counts import CountEncoder, Damping
from avgraph.encoders.graph_network import GraphEncoder
from avgraph.encoders.joint import JointEncoder
from avgraph.encoders.kind_space import KindSpace
from avgraph.encoders.running_characters import running_characters
from avgraph.encoders.views import VIEWS
from avgraph.encoders.vocabulary import Vocabulary
from avgraph.evidence.decision import Backend
from avgraph.evidence.quality import FrontEnd, Usual
from avgraph.evidence.record import TrackRecord
from avgraph.lang.language import LanguageRecord
from avgraph.lang.registry import open_language
from avgraph.models.storage import Arrays, named, opening, save_model
from avgraph.models.verifier import Model

_VIEWS = VIEWS | {"running_characters": running_characters}
_COUNT_ARRAYS = ("rates", "centre", "scale", "weights")


class _View(Section):
    name: str
    weight: Positive
    features: list[str]


class _Counts(Section):
    kind: Literal["counts", "corrected_counts"]
    saturation: Positive | None
    frequent_words: list[str]
    views: Annotated[list[_View], Field(min_length=1)]


class _Network(Section):
    kind: Literal["graph_network"]
    words: list[str]
    share: Annotated[float, Field(gt=0, lt=1)]


class _Fields(Section):
    settings: dict[str, Any]
    language: LanguageRecord
    piece_tokens: Annotated[int, Field(ge=20, lt=2**40)]
    encoders: tuple[_Counts] | tuple[_Counts, _Network]
    min_tokens: Count
    pooling: Annotated[float, Field(ge=0, le=1)]
    usual: dict[Count, Usual]
    kind_space: KindSpace | None
    backend: Backend
    record: TrackRecord | None


def save_verifier(model: Model, folder: Path) -> None:
    encoder = model.encoder
    counts, network = encoder.counts, encoder.network
    views = [
        _View(name=name, weight=counts.view_weights[name], features=features)
        for name, features in counts.vocabulary.features.items()
    ]
    frequent = sorted(counts.vocabulary.frequent)
    linear = _Counts(
        kind="counts", saturation=counts.saturation, frequent_words=frequent, views=views
    )
    graph = network and _Network(
        kind="graph_network", words=network.words, share=encoder.network_share
    )
    fields = _Fields(
        settings=model.settings,
        language=model.language.record(),
        piece_tokens=encoder.piece_tokens,
        encoders=(linear, graph) if graph else (linear,),
        min_tokens=model.min_tokens,
        pooling=model.front.pooling,
        usual=model.front.usual,
        kind_space=model.front.kind_space,
        backend=model.backend,
        record=model.record,
    )
    arrays = {name: getattr(counts, name) for name in _COUNT_ARRAYS}
    # The directions are nearly all of a model's size. Training has rounded them already.
    arrays |= {"directions": counts.damping.directions.astype(np.float16)}
    arrays |= {"shares": counts.damping.shares, "common": model.front.common.astype(np.float16)}
    arrays |= {f"network.{name}": a for name, a in (network.weights if network else {}).items()}
    with replacing(folder) as scratch:
        save_model(scratch, "verifier", {"verifier": fields.model_dump(mode="json")}, arrays)


def load_verifier(folder: Path) -> Model:
    with opening(folder, "verifier") as (saved, arrays):
        fields = _Fields.model_validate(saved["verifier"])
        language = open_language(fields.language)
        encoder = _encoder(fields, arrays)
        front = FrontEnd(
            language, encoder, arrays["common"], fields.usual, fields.pooling, fields.kind_space
        )
        model = Model(
            front, fields.backend, fields.min_tokens, fields.record, fields.settings, folder
        )
        model.try_out()
        return model


def fingerprint_of(folder: Path) -> str | None:
    """Return the digest of all that trained the verifier in a folder, if a sound one is there."""
    try:
        return load_verifier(folder).settings.get("fingerprint")
    except AvgraphError:
        return None


def _encoder(fields: _Fields, arrays: Arrays) -> JointEncoder:
    linear, graph = fields.encoders[0], fields.encoders[-1]
    features = {view.name: view.features for view in linear.views}
    views = {name: _VIEWS[name] for name in features}
    parts: dict[str, Any] = {name: arrays[name] for name in _COUNT_ARRAYS} | {
        "vocabulary": Vocabulary(frozenset(linear.frequent_words), features, views),
        "view_weights": {view.name: view.weight for view in linear.views},
        "damping": Damping(arrays["directions"], arrays["shares"]),
        "saturation": linear.saturation,
    }
    if linear.kind == "corrected_counts":
        corrected = CorrectedEncoder(**parts, corrector=named(arrays, "correction."))
        return JointEncoder(corrected, fields.piece_tokens)
    if isinstance(graph, _Network):
        network = GraphEncoder(graph.words, named(arrays, "network."))
        return JointEncoder(CountEncoder(**parts), fields.piece_tokens, network, graph.share)
    return JointEncoder(CountEncoder(**parts), fields.piece_tokens)
