"""The numbers that a calibration weighs: a case's likeness, and the controls that it brings."""

from typing import NamedTuple

import numpy as np

from avgraph.encoders.joint import JointEncoder
from avgraph.evidence.style import Style
from avgraph.lang.language import Register


class Profile(NamedTuple):
    vector: np.ndarray
    common: np.ndarray  # its part in the main directions of the training texts
    genre: np.ndarray
    cohesion: float | None
    halves: float
    register: Register
    tokens: int

    @classmethod
    def of(cls, style: Style, common: np.ndarray) -> "Profile":
        shares = style.shares
        vector, cohesion = shares @ style.vectors, style.cohesion(style.vectors)
        controls = shares @ style.genres, cohesion, float(shares @ style.halves)
        return cls(vector, common @ vector, *controls, style.register, style.tokens)


class Evidence(NamedTuple):
    """What a case shows. With one text on each side, the sides can be swapped."""

    likeness: float
    wording: float  # the part of it that carries the most of the subject
    graph: float  # the graph network's part
    common_likeness: float  # the part that many training texts share
    common_size: float
    genre_gap: float
    word_length: float
    halves: float
    several: float  # 1 with several known texts; the next two are 0 without
    cohesion: float
    known_common_size: float

    @classmethod
    def of(cls, encoder: JointEncoder, a: Profile, b: Profile) -> "Evidence":
        products, several = a.vector * b.vector, a.cohesion is not None
        return cls(
            likeness=products.sum(),
            wording=sum(products[span].sum() for span in encoder.wording),
            graph=products[encoder.counts.vocabulary.size :].sum(),
            common_likeness=a.common @ b.common,
            common_size=a.common @ a.common + b.common @ b.common,
            genre_gap=np.square(a.genre - b.genre).sum(),
            word_length=(a.register.word_length + b.register.word_length) / 2,
            halves=(a.halves + b.halves) / 2,
            several=several,
            cohesion=a.cohesion or 0,
            known_common_size=several * a.common @ a.common,
        )


class Findings(NamedTuple):
    evidence: Evidence
    tokens: tuple[int, int]
    registers: tuple[Register, Register]

    @classmethod
    def of(cls, encoder: JointEncoder, a: Profile, b: Profile) -> "Findings":
        return cls(Evidence.of(encoder, a, b), (a.tokens, b.tokens), (a.register, b.register))
