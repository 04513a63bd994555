"""A trained verifier: everything that its answers depend on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from avgraph.encoders.joint import JointEncoder
from avgraph.evidence.decision import Backend, decide
from avgraph.evidence.quality import FrontEnd, Measures
from avgraph.evidence.record import Outcomes, TrackRecord
from avgraph.lang.language import Language


@dataclass(frozen=True)
class Model:
    front: FrontEnd[JointEncoder]
    backend: Backend
    min_tokens: int
    record: TrackRecord | None  # None if it was learnt from a case's own texts
    settings: dict[str, Any]  # those that trained it
    folder: Path | None = None  # that it was loaded from
    is_own: bool = True  # to its user, and not built in

    @property
    def language(self) -> Language:
        return self.front.language

    @property
    def encoder(self) -> JointEncoder:
        return self.front.encoder

    @property
    def about(self) -> str:
        """Say which model this is, what it learnt from, and its error rates."""
        return f"{self.origin} {self.error_rates()}"

    @property
    def origin(self) -> str:
        language, record = self.language.name, self.record
        if record is None:
            return (
                f"There is no built-in model for {language}, so one was learnt from the texts that "
                "you gave."
            )
        size = f"{record.texts:,} texts by {record.authors:,} authors"
        if not self.is_own:
            return f"The built-in {language} model was trained on {size}."
        name = f"The model in {self.folder}" if self.folder else "The model"
        return f"{name} was trained on {record.corpus} ({size})."

    def outcomes(self, with_reference: bool) -> Outcomes | None:
        if self.record is None:
            return None
        return self.record.with_reference if with_reference else self.record.alone

    def error_rates(self, with_reference: bool = False, case: Measures | None = None) -> str:
        """Give those of cases like this one, if there is one."""
        record = self.record
        outcomes = self.outcomes(with_reference)
        if not record or not outcomes:
            return "Its error rates have not been measured on cases like this."
        band = outcomes.band(bool(case["several"]), int(case["shorter"])) if case else None
        rates = outcomes.in_full(
            "reference texts" if with_reference else "no reference texts", band
        )
        if record.measured_by:
            rates += (
                f" Those were the verdicts of avgraph {record.measured_by}. Train it again to "
                "measure today's."
            )
        return rates

    def try_out(self) -> None:
        """Fail now, and not in the middle of a case, if the parts do not fit together."""
        self.encoder.try_out()
        (tokens,) = self.language.annotate(["A trial, of no more than a few words."])
        with np.errstate(all="raise", under="ignore"):
            side = self.front.side(tokens)
            measures = self.front.measure(side, side)
            if not np.isfinite(decide(self.backend, measures).score):
                raise ValueError("it gives no number")
            if self.backend.grammar:
                self.backend.grammar(measures)
        views = len(self.encoder.counts.vocabulary.features)
        if any({len(u.means), len(u.deviations)} != {views} for u in self.front.usual.values()):
            raise ValueError("its parts differ in size")
