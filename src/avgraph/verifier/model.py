"""A trained verifier's parts, and their place in a saved model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from avgraph.files import replacing
from avgraph.saved_models import named, opening, save_model
from avgraph.settings import Count, Section, View
from avgraph.verifier.calibration import Calibration
from avgraph.verifier.domain import Domain
from avgraph.verifier.record import TrackRecord
from avgraph.verifier.space import Damping, Space, evidence
from avgraph.verifier.vocabulary import Passage, Vocabulary


class _Fields(Section):
    treatment: Literal["plain"] = "plain"
    min_tokens: Count
    piece_tokens: Annotated[int, Field(ge=20, lt=2**40)]
    has_network: bool
    frequent_words: list[str]
    features: Annotated[list[tuple[View, list[str]]], Field(min_length=1)]
    calibration: Calibration
    domain: Domain
    record: TrackRecord


@dataclass(frozen=True)
class Model:
    space: Space
    calibration: Calibration
    domain: Domain
    record: TrackRecord
    min_tokens: int

    def save(self, folder: Path) -> None:
        space = self.space
        fields = _Fields.model_validate(
            {
                name: getattr(self, name)
                for name in ("min_tokens", "calibration", "domain", "record")
            }
            | {
                "piece_tokens": space.piece_tokens,
                "has_network": space.network is not None,
                "frequent_words": space.vocabulary.frequent,
                "features": list(space.vocabulary.features.items()),
            }
        )
        arrays = {name: getattr(space, name) for name in ("rates", "centre", "scale", "cohort")}
        arrays |= space.damping._asdict()
        arrays |= {f"network.{name}": array for name, array in (space.network or {}).items()}
        with replacing(folder) as scratch:
            save_model(scratch, "verifier", {"verifier": fields.model_dump(mode="json")}, arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with opening(folder, "verifier") as (saved, arrays):
            fields = _Fields.model_validate(saved["verifier"])
            space = Space(
                Vocabulary(fields.frequent_words, dict(fields.features)),
                arrays["rates"],
                arrays["centre"],
                arrays["scale"],
                Damping(arrays["directions"], arrays["shares"]),
                arrays["cohort"],
                fields.piece_tokens,
                named(arrays, "network.") if fields.has_network else None,
            )
            model = cls(space, fields.calibration, fields.domain, fields.record, fields.min_tokens)
            model._try_out()
            return model

    def _try_out(self) -> None:
        """Fail now, and not in the middle of a case, if the parts do not fit together."""
        space, views = self.space, self.space.vocabulary.features
        shapes = {array.shape for array in (space.rates, space.centre, space.scale)}
        lengths = {len(x) for u in self.domain.usual.values() for x in (u.means, u.deviations)}
        if (
            shapes != {(space.vocabulary.size,)}
            or lengths != {len(views)}
            or any(names[:1] != [""] for names in views.values())
        ):
            raise ValueError("its parts differ in size")
        features = np.arange(space.vocabulary.size)
        with np.errstate(all="raise", under="ignore"):
            style = space.style([Passage(features, np.array([0, len(features)]))])
            if style.profile.ndim != 1 or not np.isfinite(evidence(style, style)).all():
                raise ValueError("it gives no number")
