"""Rank a handful of candidates from their known texts, with no saved model."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from avgraph.attribution.answers import Attribution, ranked, too_short
from avgraph.attribution.fusion import fusion_weights
from avgraph.attribution.ngrams import Ngrams, products, ridge
from avgraph.corpus.records import clean_text
from avgraph.errors import AvgraphError, counted, listing
from avgraph.progress import track
from avgraph.splits.duplicates import near_duplicates, related_groups
from avgraph.tokens.checks import MOST_OVERLAP, shared_share, word_runs
from avgraph.tokens.tagging import Writing, read_writings

MIN_TOKENS, PIECE_TOKENS = 20, 800
MOST_PIECES, MOST_CANDIDATES = 1000, 100
FOLDS, DRAWS = 5, 30
DOUBTED_SHARE = 0.1  # of a candidate's own texts, when held out, that would also be doubted


class _Classifier:
    """Ridge regression, averaged over draws in which every candidate has as many pieces."""

    def __init__(self, pieces: list[Writing], labels: np.ndarray, authors: int) -> None:
        self.ngrams, self.known = Ngrams.learn(pieces)
        kernel = self._likeness(self.known)
        generator = np.random.default_rng(0)
        own = [np.flatnonzero(labels == label) for label in np.unique(labels)]
        fewest = min(map(len, own))
        self.weights = np.zeros((len(pieces), authors))
        for _ in range(DRAWS):
            rows = np.concatenate([generator.permutation(rows)[:fewest] for rows in own])
            self.weights[rows] += ridge(kernel[np.ix_(rows, rows)], labels[rows], authors) / DRAWS

    def _likeness(self, vectors: dict) -> np.ndarray:
        return np.mean([products(vectors[view], self.known[view]) for view in vectors], axis=0)

    def scores(self, pieces: list[Writing]) -> np.ndarray:
        """Return [pieces, authors]."""
        return self._likeness(self.ngrams.vectors(pieces)) @ self.weights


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
        texts = self._usable(known)
        self._authors = sorted(texts)
        self._runs = word_runs([text.tokens for group in texts.values() for text in group])
        pieces, labels, groups = self._cut(texts)
        self._classifier = _Classifier(pieces, labels, len(texts))
        self.accuracy: float | None = None
        self._sharpness, self._least_fit = 1.0, -math.inf
        if np.bincount(labels).min() < 2:
            self.warnings.append(
                "A candidate has one short text, so the accuracy cannot be measured, the "
                "probabilities are kept flat, and a text by none of them would go unnoticed."
            )
        else:
            self._cross_validate(pieces, labels, groups)

    def _usable(self, known: Mapping[str, Sequence[str]]) -> dict[str, list[Writing]]:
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
            kept = [w for w in read_writings(texts) if len(w) >= MIN_TOKENS and claims[w.text] == 1]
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

    def _cut(self, texts: dict[str, list[Writing]]) -> tuple[list[Writing], np.ndarray, np.ndarray]:
        """Return pieces of about one length, their authors, and the groups to keep whole."""
        rows = []
        for label, author in enumerate(self._authors):
            own = [
                (piece, label, (label, self._sources.get(text.text, number)))
                for number, text in enumerate(texts[author])
                for piece in _pieces(text)
            ]
            rows += _spread(own, MOST_PIECES // len(texts))
        pieces, labels, sources = map(list, zip(*rows, strict=True))
        groups = related_groups(sources, near_duplicates([piece.text for piece in pieces]))
        return pieces, np.array(labels), groups

    def _cross_validate(
        self, pieces: list[Writing], labels: np.ndarray, groups: np.ndarray
    ) -> None:
        folds = np.zeros(len(pieces), dtype=int)
        for label, author in enumerate(self._authors):
            turns = np.unique(groups[labels == label], return_inverse=True)[1]
            if turns.max() == 0:
                turns = np.arange(len(turns))
                self.warnings.append(
                    f"{author} has one text or source, so its parts stand in for several, and the "
                    "accuracy is too hopeful."
                )
            folds[labels == label] = turns % FOLDS
        scores = np.zeros((len(pieces), len(self._authors)))
        for fold in track(np.unique(folds), "Cross-validating"):
            kept, held = (
                [pieces[r] for r in np.flatnonzero(m)] for m in (folds != fold, folds == fold)
            )
            scores[folds == fold] = _Classifier(kept, labels[folds != fold], len(scores.T)).scores(
                held
            )
        right = scores.argmax(1) == labels
        self.accuracy = float(np.mean(np.bincount(labels, right) / np.bincount(labels)))
        (self._sharpness,) = fusion_weights(scores[None], labels)
        self._least_fit = float(np.quantile(scores.max(1), DOUBTED_SHARE))

    def attribute(self, text: str) -> Attribution:
        """Rank the candidates for one text."""
        (writing,) = read_writings([clean_text(text, "text")])
        if len(writing) < MIN_TOKENS:
            return too_short(MIN_TOKENS)
        scores = self._classifier.scores(_spread(_pieces(writing), MOST_PIECES)).mean(0)
        warnings = []
        if scores.max() < self._least_fit:
            warnings.append(
                "None of the candidates fits: the text is less like any of them than nine in ten "
                "of their own texts are. The author may be someone else."
            )
        if shared_share(word_runs([writing.tokens]), self._runs) > MOST_OVERLAP:
            warnings.append("The text overlaps a known text: they share long passages.")
        return ranked(writing, self._authors, self._sharpness * scores, warnings + self.warnings)


def _pieces(writing: Writing) -> list[Writing]:
    bounds = np.linspace(0, len(writing), math.ceil(len(writing) / PIECE_TOKENS) + 1).astype(int)
    return [writing.part(start, end) for start, end in pairwise(bounds)]


def _spread(items: list, most: int) -> list:
    """Return at most `most` items, evenly spaced."""
    return [items[int(place)] for place in np.linspace(0, len(items) - 1, min(most, len(items)))]
