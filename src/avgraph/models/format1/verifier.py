"""A verifier of format 1, put together from today's parts."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from avgraph.base.sections import Count, Section
from avgraph.encoders.counts import Damping
from avgraph.encoders.joint import JointEncoder
from avgraph.encoders.vocabulary import Vocabulary
from avgraph.evidence.domain import Domain
from avgraph.evidence.record import TrackRecord
from avgraph.evidence.reference import ReferenceRule
from avgraph.lang.language import LanguageRecord
from avgraph.lang.registry import open_language
from avgraph.models.format1.calibration import CohortCalibration, Constants
from avgraph.models.format1.encoder import VIEW_WEIGHTS, VIEWS, CorrectedEncoder
from avgraph.models.format1.upgrade import LANGUAGE
from avgraph.models.storage import Arrays, named
from avgraph.models.verifier import Limits, Model


class _Fields(Section):
    treatment: Literal["plain"] = "plain"
    min_tokens: Count
    piece_tokens: Annotated[int, Field(ge=20, lt=2**40)]
    has_network: bool
    frequent_words: list[str]
    features: Annotated[list[tuple[str, list[str]]], Field(min_length=1)]
    calibration: Constants
    domain: Domain
    record: TrackRecord


def assemble(saved: dict[str, Any], arrays: Arrays) -> Model:
    fields = _Fields.model_validate(saved)
    counts = CorrectedEncoder(
        Vocabulary(frozenset(fields.frequent_words), dict(fields.features), VIEWS),
        VIEW_WEIGHTS,
        arrays["rates"],
        arrays["centre"],
        arrays["scale"],
        Damping(arrays["directions"], arrays["shares"]),
        np.ones_like(arrays["scale"]),
        named(arrays, "network.") if fields.has_network else {},
    )
    limits = Limits(
        min_tokens=fields.min_tokens,
        highest=fields.calibration.highest,
        doubtful=0.45,
        most_overlap=0.05,
        if_overlapping=None,
        abstention=fields.calibration.abstention,
    )
    return Model(
        open_language(LanguageRecord.model_validate(LANGUAGE)),
        JointEncoder(counts, fields.piece_tokens),
        CohortCalibration(fields.calibration, arrays["cohort"]),
        ReferenceRule(),
        fields.domain,
        limits,
        fields.record,
        settings={},
    )
