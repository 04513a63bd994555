"""A verifier's place in a saved model."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, cast

import numpy as np
from pydantic import Field

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing
from avgraph.base.sections import Positive, Section
from avgraph.encoders.counts import CountEncoder, Damping
from avgraph.encoders.graph_network import GraphEncoder
from avgraph.encoders.joint import JointEncoder
from avgraph.encoders.views import VIEWS
from avgraph.encoders.vocabulary import Vocabulary
from avgraph.evidence.calibration import Calibration, Fit
from avgraph.evidence.domain import Domain
from avgraph.evidence.record import TrackRecord
from avgraph.evidence.reference import ReferenceRule
from avgraph.lang.language import LanguageRecord
from avgraph.lang.registry import open_language
from avgraph.models.format1.verifier import assemble as assemble_format_1
from avgraph.models.storage import Arrays, named, opening, save_model
from avgraph.models.verifier import Limits, Model

_COUNT_ARRAYS = ("rates", "centre", "scale", "weights")


class _View(Section):
    name: str
    weight: Positive
    features: list[str]


class _Counts(Section):
    kind: Literal["counts"] = "counts"
    frequent_words: list[str]
    views: Annotated[list[_View], Field(min_length=1)]


class _Network(Section):
    kind: Literal["graph_network"] = "graph_network"
    words: list[str]
    share: Annotated[float, Field(gt=0, lt=1)]


class _Fields(Section):
    settings: dict[str, Any]
    language: LanguageRecord
    piece_tokens: Annotated[int, Field(ge=20, lt=2**40)]
    encoders: tuple[_Counts] | tuple[_Counts, _Network]
    calibration: Fit
    reference_rule: ReferenceRule
    domain: Domain
    limits: Limits
    record: TrackRecord


def save_verifier(model: Model, folder: Path) -> None:
    encoder, calibration = model.encoder, cast(Calibration, model.calibration)
    counts, network = encoder.counts, encoder.network
    views = [
        _View(name=name, weight=counts.view_weights[name], features=features)
        for name, features in counts.vocabulary.features.items()
    ]
    linear = _Counts(frequent_words=sorted(counts.vocabulary.frequent), views=views)
    graph = network and _Network(words=network.words, share=encoder.network_share)
    fields = _Fields(
        settings=model.settings,
        language=model.language.record(),
        piece_tokens=encoder.piece_tokens,
        encoders=(linear, graph) if graph else (linear,),
        calibration=calibration.fit,
        reference_rule=model.reference_rule,
        domain=model.domain,
        limits=model.limits,
        record=cast(TrackRecord, model.record),
    )
    arrays = {name: getattr(counts, name) for name in _COUNT_ARRAYS}
    # The directions are nearly all of a model's size. Training has rounded them already.
    arrays |= {"directions": counts.damping.directions.astype(np.float16)}
    arrays |= {"shares": counts.damping.shares, "common": calibration.common.astype(np.float16)}
    arrays |= {f"network.{name}": a for name, a in (network.weights if network else {}).items()}
    with replacing(folder) as scratch:
        save_model(scratch, "verifier", {"verifier": fields.model_dump(mode="json")}, arrays)


def load_verifier(folder: Path) -> Model:
    with opening(folder, "verifier") as (saved, arrays):
        model = (assemble_format_1 if saved["format"] == 1 else _assemble)(
            saved["verifier"], arrays
        )
        model.try_out()
        return replace(model, folder=folder)


def fingerprint_of(folder: Path) -> str | None:
    """Return the digest of all that trained the verifier in a folder, if a sound one is there."""
    try:
        return load_verifier(folder).settings.get("fingerprint")
    except AvgraphError:
        return None


def _assemble(saved: dict[str, Any], arrays: Arrays) -> Model:
    fields = _Fields.model_validate(saved)
    linear, graph = fields.encoders[0], fields.encoders[-1]
    features = {view.name: view.features for view in linear.views}
    counts = CountEncoder(
        Vocabulary(frozenset(linear.frequent_words), features, {v: VIEWS[v] for v in features}),
        {view.name: view.weight for view in linear.views},
        damping=Damping(arrays["directions"], arrays["shares"]),
        **{name: arrays[name] for name in _COUNT_ARRAYS},
    )
    encoder = JointEncoder(counts, fields.piece_tokens)
    if isinstance(graph, _Network):
        network = GraphEncoder(graph.words, named(arrays, "network."))
        encoder = JointEncoder(counts, fields.piece_tokens, network, graph.share)
    return Model(
        open_language(fields.language),
        encoder,
        Calibration(encoder, arrays["common"], fields.calibration),
        fields.reference_rule,
        fields.domain,
        fields.limits,
        fields.record,
        fields.settings,
    )
