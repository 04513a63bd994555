"""A trained verifier: everything that its scores depend on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from avgraph.base.sections import Count, Positive, Section
from avgraph.encoders.joint import Features, JointEncoder
from avgraph.encoders.vocabulary import Occurrences
from avgraph.evidence.caution import DOUBTFUL
from avgraph.evidence.domain import Domain
from avgraph.evidence.overlap import MOST_OVERLAP
from avgraph.evidence.record import TrackRecord
from avgraph.evidence.reference import ReferenceRule
from avgraph.evidence.style import Scale, Style
from avgraph.lang.language import Language, Register


class Limits(Section):
    min_tokens: Count
    highest: Positive  # log10 LR, from which a case outside the domain is reined in
    doubtful: Positive = DOUBTFUL
    most_overlap: Positive = MOST_OVERLAP  # the share of runs that the sides may have in common
    if_overlapping: Positive | None = DOUBTFUL  # the highest log10 LR past that
    abstention: Annotated[float, Field(ge=0, lt=1)] = 0  # a smaller |log10 LR| becomes 0


@dataclass(frozen=True)
class Model:
    language: Language
    encoder: JointEncoder
    calibration: Scale
    reference_rule: ReferenceRule
    domain: Domain
    limits: Limits
    record: TrackRecord | None  # None if it was learnt from a case's own texts
    settings: dict[str, Any]  # those that trained it
    folder: Path | None = None  # that it was loaded from
    is_own: bool = True  # to its user, and not built in

    @property
    def about(self) -> str:
        """Say which model this is, what it learnt from, and its error rates there."""
        name = self.language.name
        if self.record is None:
            return (
                f"There is no built-in model for {name}, so one was learnt from the texts that you "
                "gave. Its error rates have not been measured on texts like these."
            )
        own = "The model" + (f" in {self.folder}" if self.folder else "")
        return self.record.summary(own if self.is_own else f"The built-in {name} model")

    def try_out(self) -> None:
        """Fail now, and not in the middle of a case, if the parts do not fit together."""
        counts, network = self.encoder.counts, self.encoder.network
        views, size = counts.vocabulary.features, counts.vocabulary.size
        shapes = {x.shape for x in (counts.rates, counts.centre, counts.scale, counts.weights)}
        lengths = {len(x) for u in self.domain.usual.values() for x in (u.means, u.deviations)}
        if territory := self.domain.territory:
            territory.ceiling(np.zeros(len(views) + 1))
        unknown_first = all(names[:1] == [""] for names in views.values())
        if shapes != {(size,)} or lengths != {len(views)} or not unknown_first:
            raise ValueError("its parts differ in size")
        every_feature = Occurrences(np.arange(size), np.array([0, size, size]))
        features = Features(
            every_feature, np.array([0, len(network.identities) - 1] if network else [])
        )
        with np.errstate(all="raise", under="ignore"):
            profile = self.calibration.profile(Style.of(self.encoder, features, Register(4, 0)))
            if not np.isfinite(self.calibration.weigh(profile, profile)):
                raise ValueError("it gives no number")
