"""Rank a handful of candidates from their known texts, with no saved model."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.progress import track
from avgraph.encoders.encoder import Encoder
from avgraph.encoders.word_sets import WordSetEncoder
from avgraph.evidence.overlap import MOST_OVERLAP, copies, shared_share, word_runs
from avgraph.evidence.ridge import best_sharpness, fair_weights
from avgraph.lang.tokens import Tokens
from avgraph.models.builtin import builtin_model
from avgraph.tasks.attribution import Attribution, ranked, too_short
from avgraph.text.cleaning import clean_text

MIN_TOKENS, PIECE_TOKENS = 20, 800
MOST_PIECES, MOST_CANDIDATES = 1000, 100
FOLDS = 5
COMMON_WORDS, SUBJECT_SHARE = 1500, 0.25  # among known candidates, the subject is evidence too
DOUBTED_SHARE = 1 / 7  # of a candidate's own texts, when held out, that would also be doubted


class Candidates:
    """Possible authors, learnt from texts that each is known to have written.

    Attributes:
        accuracy: The cross-validated accuracy on the known texts, with each candidate counting
            equally. None if there is too little text to hold any out.
        warnings: What was left out or is doubtful in the known texts.
    """

    def __init__(
        self, known: Mapping[str, Sequence[str]], *, sources: Mapping[str, str] | None = None
    ) -> None:
        """Learn from each candidate's name and texts.

        Args:
            known: The texts of each candidate.
            sources: For texts that are excerpts, the work that each was cut from. Excerpts of
                one work are held out together, or the accuracy would be too hopeful.
        """
        self._sources = {
            clean_text(text, "sources"): work for text, work in (sources or {}).items()
        }
        self.warnings: list[str] = []
        model = builtin_model()
        common = frozenset(model.encoder.counts.vocabulary.features["words"][:COMMON_WORDS])
        self._language = model.language
        self._encoders: list[tuple[Encoder, float]] = [
            (model.encoder, 1 - SUBJECT_SHARE),
            (WordSetEncoder(common), SUBJECT_SHARE),
        ]
        texts = self._usable(known)
        self._authors = sorted(texts)
        self._runs = word_runs([text for group in texts.values() for text in group])
        pieces, labels, groups = self._cut(texts)
        vectors = np.stack([self._vector(piece) for piece in track(pieces, "Reading known texts")])
        kernel = vectors @ vectors.T
        self._weights = vectors.T @ fair_weights(kernel, labels, len(texts)).astype(np.float32)
        self.accuracy: float | None = None
        self._sharpness, self._least_fit = 1.0, -math.inf
        if np.bincount(labels).min() < 2:
            self.warnings.append(
                "A candidate has one short text, so the accuracy cannot be measured, the "
                "probabilities are kept flat, and a text by none of them would go unnoticed."
            )
        else:
            self._cross_validate(kernel, labels, groups)

    def _vector(self, piece: Tokens) -> np.ndarray:
        return np.hstack([share**0.5 * each.encode([piece])[0] for each, share in self._encoders])

    def _usable(self, known: Mapping[str, Sequence[str]]) -> dict[str, list[Tokens]]:
        if len(known) > MOST_CANDIDATES:
            raise AvgraphError(
                f"The limit is {MOST_CANDIDATES} candidates. Use the target `attribution`."
            )
        distinct = {
            author: sorted({clean_text(t, author) for t in ([ts] if isinstance(ts, str) else ts)})
            for author, ts in known.items()
        }
        claims = Counter(text for texts in distinct.values() for text in texts)
        usable, losers = {}, []
        for author, texts in distinct.items():
            kept = [
                w
                for w in self._language.annotate(texts)
                if len(w) >= MIN_TOKENS and claims[w.text] == 1
            ]
            losers += [author] * (len(texts) - len(kept))
            if kept:
                usable[author] = kept
        if losers:
            self.warnings.append(
                f"Left out {counted(len(losers), 'known text')} for being under "
                f"{MIN_TOKENS} tokens or under two names, of: {listing(sorted(set(losers)))}."
            )
        if len(usable) < 2:
            raise AvgraphError(
                f"Ranking needs two candidates with a text of {MIN_TOKENS} tokens or more. "
                "For one candidate, use `avgraph verify`."
            )
        return usable

    def _cut(self, texts: dict[str, list[Tokens]]) -> tuple[list[Tokens], np.ndarray, np.ndarray]:
        """Return pieces of about one length, their authors, and the groups to keep whole."""
        rows = []
        for label, author in enumerate(self._authors):
            own = [
                (piece, label, (label, self._sources.get(text.text, number)))
                for number, text in enumerate(texts[author])
                for piece in text.pieces(PIECE_TOKENS)
            ]
            rows += _spread(own, MOST_PIECES // len(texts))
        pieces, labels, sources = map(list, zip(*rows, strict=True))
        ties = nx.Graph([*enumerate(sources), *copies(pieces)])
        group_of = {
            node: n for n, tied in enumerate(nx.connected_components(ties)) for node in tied
        }
        groups = np.array([group_of[row] for row in range(len(pieces))])
        return pieces, np.array(labels), groups

    def _cross_validate(self, kernel: np.ndarray, labels: np.ndarray, groups: np.ndarray) -> None:
        folds = np.zeros(len(labels), dtype=int)
        for label, author in enumerate(self._authors):
            turns = np.unique(groups[labels == label], return_inverse=True)[1]
            if turns.max() == 0:
                turns = np.arange(len(turns))
                self.warnings.append(
                    f"{author} has one text or source, so its parts stand in for several, and the "
                    "accuracy is too hopeful."
                )
            folds[labels == label] = turns % FOLDS
        scores = np.zeros((len(labels), len(self._authors)))
        for fold in track(np.unique(folds), "Cross-validating"):
            held, kept = folds == fold, folds != fold
            weights = fair_weights(kernel[np.ix_(kept, kept)], labels[kept], len(scores.T))
            scores[held] = kernel[np.ix_(held, kept)] @ weights
        right = scores.argmax(1) == labels
        self.accuracy = float(np.mean(np.bincount(labels, right) / np.bincount(labels)))
        self._sharpness = best_sharpness(scores, labels)
        self._least_fit = float(np.quantile(scores.max(1), DOUBTED_SHARE))

    def attribute(self, text: str) -> Attribution:
        """Rank the candidates for one text."""
        (tokens,) = self._language.annotate([clean_text(text, "text")])
        if len(tokens) < MIN_TOKENS:
            return too_short(MIN_TOKENS)
        pieces = _spread(tokens.pieces(PIECE_TOKENS), MOST_PIECES)
        scores = np.mean([self._vector(piece) @ self._weights for piece in pieces], axis=0)
        warnings = []
        if scores.max() < self._least_fit:
            warnings.append(
                "None of the candidates fits: the text is less like any of them than six in seven "
                "of their own texts are. The author may be someone else."
            )
        if shared_share(word_runs([tokens]), self._runs) > MOST_OVERLAP:
            warnings.append("The text overlaps a known text: they share long passages.")
        return ranked(
            self._language,
            tokens,
            self._authors,
            self._sharpness * scores,
            warnings + self.warnings,
        )


def _spread(items: list, most: int) -> list:
    """Return at most `most` items, evenly spaced."""
    return [items[int(place)] for place in np.linspace(0, len(items) - 1, min(most, len(items)))]
