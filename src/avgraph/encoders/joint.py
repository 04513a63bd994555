"""The verifier's encoder: the linear one and the graph network, side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from avgraph.encoders.counts import CountEncoder
from avgraph.encoders.encoder import Embedding
from avgraph.encoders.graph_network import GraphEncoder
from avgraph.encoders.novelty import divergences
from avgraph.encoders.subjects import SubjectEncoder
from avgraph.encoders.vocabulary import Occurrences
from avgraph.lang.tokens import Tokens, equal_spans

PIECES_AT_ONCE = 8


@dataclass(frozen=True)
class Features:
    """What the encoder found in a run of tokens. Cutting this is far quicker than looking again."""

    occurrences: Occurrences
    path: np.ndarray  # each token's node in the network's graph; empty without a network

    def __len__(self) -> int:
        return len(self.occurrences)

    def cut(self, start: int, end: int) -> Self:
        return type(self)(self.occurrences.cut(start, end), self.path[start:end])

    def without(self, start: int, end: int) -> Self:
        path = np.append(self.path[:start], self.path[end:])
        return type(self)(self.occurrences.without(start, end), path)


@dataclass(frozen=True)
class JointEncoder:
    counts: CountEncoder
    piece_tokens: int  # a longer text is read in pieces, since training saw none like it
    network: GraphEncoder | None = None
    network_share: float = 0  # of each piece's squared length

    def encode(self, texts: Sequence[Tokens]) -> np.ndarray:
        """Return each text's mean, over its pieces, of their unit vectors."""
        return np.stack([self.pooled(self.features(tokens)) for tokens in texts])

    def features(self, tokens: Tokens) -> Features:
        path = self.network.path(tokens) if self.network else np.zeros(0, np.int16)
        return Features(self.counts.vocabulary.find(tokens), path)

    def pieces(self, features: Features) -> list[Features]:
        return [features.cut(*span) for span in equal_spans(len(features), self.piece_tokens)]

    def pooled(self, features: Features) -> np.ndarray:
        return self.weighted_sum(self.pieces(features)) / max(len(features), 1)

    def weighted_sum(self, pieces: Sequence[Features]) -> np.ndarray:
        total = np.zeros(self.width, np.float32)
        linear, graph = np.split(total, [self.counts.vocabulary.size])
        filled = list(filter(len, pieces))
        # Only one text's pieces go together, so no rounding depends on what else is being scored.
        for start in range(0, len(filled), PIECES_AT_ONCE):
            some = filled[start : start + PIECES_AT_ONCE]
            lengths = np.array(list(map(len, some)), np.float32)
            linear += lengths @ self.counts.vectors([piece.occurrences for piece in some])
            if self.network:
                graph += lengths @ self.network.vectors([piece.path for piece in some])
        linear *= (1 - self.network_share) ** 0.5
        graph *= self.network_share**0.5
        return total

    def controls(self, piece: Features) -> tuple[float, np.ndarray]:
        """Return how alike a piece's halves are apart from their genre, and that genre.

        A genre is a place in the directions that are damped.
        """
        found, middle = piece.occurrences, len(piece) // 2
        halves = found.cut(0, middle), found.cut(middle, len(piece))
        x = self.counts.standardised(halves)
        first, second = (self.counts.damping.directions @ half for half in x)
        return float(x[0] @ x[1] - first @ second), (first + second) / 2

    def embed(self, tokens: Tokens, windows: Iterable[int]) -> Embedding:
        features = self.features(tokens)
        halves, genre = self.controls(self.pieces(features)[0])
        found = {w: divergences(self.counts, features.occurrences, w) for w in windows}
        is_known = self.counts.scale[features.occurrences.features].any()
        return Embedding(self.pooled(features) * is_known, genre, halves, found)

    def try_out(self) -> None:
        """Fail now, and not in the middle of a case, if the arrays do not fit together."""
        counts = self.counts
        size = counts.vocabulary.size
        shapes = {x.shape for x in (counts.rates, counts.centre, counts.scale, counts.weights)}
        unknown_first = all(names[:1] == [""] for names in counts.vocabulary.features.values())
        if shapes != {(size,)} or not unknown_first:
            raise ValueError("its parts differ in size")
        every_feature = Occurrences(np.arange(size), np.array([0, size, size]))
        path = np.array([0, len(self.network.identities) - 1] if self.network else [])
        with np.errstate(all="raise", under="ignore"):
            self.pooled(Features(every_feature, path))

    @cached_property
    def subjects(self) -> SubjectEncoder:
        """It reads what this encoder plays down."""
        return SubjectEncoder(self.counts)

    @property
    def parts(self) -> dict[str, slice]:
        vocabulary = self.counts.vocabulary
        network = {"network": slice(vocabulary.size, self.width)} if self.network else {}
        return vocabulary.spans | network

    @property
    def width(self) -> int:
        return self.counts.vocabulary.size + (self.network.width if self.network else 0)
