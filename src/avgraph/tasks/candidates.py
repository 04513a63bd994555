"""Rank candidates from their known texts, with no trained model of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self

import networkx as nx
import numpy as np

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.progress import track
from avgraph.corpus.records import Document
from avgraph.encoders.encoder import Encoder
from avgraph.encoders.word_sets import WordSetEncoder
from avgraph.evidence.notices import Notice, notices
from avgraph.evidence.overlap import (
    COPY_RUN,
    MOST_OVERLAP,
    originals,
    shared_passages,
    shared_share,
    word_runs,
)
from avgraph.evidence.ridge import best_sharpness, fair_weights
from avgraph.lang.detection import NoLanguage, language_name, language_of_case
from avgraph.lang.tokens import Tokens
from avgraph.models.builtin import BUILTIN
from avgraph.tasks.annotation import MOST_SHARED, AnnotatedText, annotate, left_out, left_out_notes
from avgraph.tasks.attribution import Attribution, ranked, several_hands, unranked
from avgraph.tasks.choice import Choice
from avgraph.tasks.outsiders import Outsiders
from avgraph.tasks.rolling import Known
from avgraph.tasks.segment import (
    Segmentation,
    TooManyParagraphs,
    refused,
    segment_text,
)
from avgraph.tasks.sides import too_short
from avgraph.text.prose import SHARED, Prose

MIN_TOKENS, PIECE_TOKENS = 20, 800
MOST_PIECES, PIECES_EACH, MOST_CANDIDATES = 1000, 3, 1200
FOLDS = 5
LEAST_KNOWN = 1000  # tokens of a candidate, for passages as short as paragraphs
# The shares of style and of subject. Among known candidates, the subject is evidence too.
RANKING_SHARES = np.array([0.75, 0.25], np.float32)
NOBODY = Notice(
    "no_candidate_fits", "None of the candidates fits well, so the author may be someone else."
)
OVERLAP = Notice("overlap", "The text overlaps a known text: they share long passages.")


class Candidates:
    """Possible authors, learnt from texts that each is known to have written.

    Attributes:
        accuracy: The cross-validated accuracy on the known texts, with each candidate counting
            equally. None if a candidate has only one text or source, as none can be held out.
        warnings: What was left out or is doubtful in the known texts.
    """

    def __init__(
        self,
        known: Mapping[str, Sequence[str]],
        *,
        sources: Mapping[str, str] | None = None,
        model: str | PathLike[str] = BUILTIN,
        language: str | None = None,
        keep_all: bool = False,
    ) -> None:
        """Learn from each candidate's name and texts.

        Args:
            known: The texts of each candidate.
            sources: For texts that are excerpts, the work that each was cut from. Excerpts of
                one work are held out together, or the accuracy would be too hopeful.
            model: "builtin", or the folder of a saved verifier.
            language: An ISO 639-1 code. Without it, the known texts' language is detected.
            keep_all: Do not leave out quoted mail, reference lists and the like.
        """
        if len(known) > MOST_CANDIDATES:
            raise AvgraphError(f"The limit is {MOST_CANDIDATES:,} candidates. Use fewer at a time.")
        self._choice = choice = Choice.of(model, language, keep_all)
        given = {
            name: [texts] if isinstance(texts, str) else texts for name, texts in known.items()
        }
        own = {name: {t: choice.prose(t, name) for t in texts} for name, texts in given.items()}
        every = {text: prose for texts in own.values() for text, prose in texts.items()}
        self._sources = {every[t].blanked(): w for t, w in (sources or {}).items() if t in every}
        self._model = choice.model_for(list(every.values()), "Give the candidates more texts.")
        style = self._model.encoder
        self._encoders: list[Encoder] = [style, WordSetEncoder.beyond(style.counts.vocabulary)]
        self.warnings = left_out_notes(every.values(), "Known texts: ")
        self.warnings += notices("damaged_text", (n for text in every.values() for n in text.notes))
        self._texts = self._usable({name: list(texts.values()) for name, texts in own.items()})
        # In an order of the texts' own, so that the candidates' names change nothing.
        self._authors = sorted(self._texts, key=lambda author: self._texts[author][0].text)
        self._runs = word_runs([text for group in self._texts.values() for text in group])
        self._learn(*self._cut(self._texts))
        self._known = Known(self._authors, self._rate, self._rank, self._outsiders.score)
        self._sizes = {name: sum(map(len, self._texts.get(name, ()))) for name in known}

    @classmethod
    def of(cls, documents: Iterable[Document], **options: Any) -> Self:
        """Learn from a corpus's texts, with their authors and sources."""
        known = defaultdict(list)
        sources = {}
        for document in documents:
            known[str(document.author)].append(document.text)
            if document.source:
                sources[document.text] = document.source
        return cls(known, sources=sources, **options)

    def _learn(self, pieces: list[Tokens], labels: np.ndarray, groups: np.ndarray) -> None:
        self._vectors = []
        for encoder in self._encoders:
            vectors = np.empty((len(pieces), encoder.encode(pieces[:1]).shape[1]), np.float32)
            for vector, piece in zip(vectors, track(pieces, "Reading known texts"), strict=True):
                vector[:] = encoder.encode([piece])
            self._vectors.append(vectors)
        kernels = np.array([vectors @ vectors.T for vectors in self._vectors])
        known = [self._texts[author] for author in self._authors]
        self._outsiders = Outsiders(self._model, known, pieces, labels, groups)
        kernel = np.tensordot(RANKING_SHARES, kernels, 1)
        self._weights = fair_weights(kernel, labels, len(self._authors))
        self.accuracy: float | None = None
        self._sharpness = 1.0
        self._cross_validate(kernel, labels, groups)

    def _usable(self, known: Mapping[str, list[Prose]]) -> dict[str, list[Tokens]]:
        distinct = {name: sorted({text.blanked() for text in own}) for name, own in known.items()}
        claims = Counter(text for texts in distinct.values() for text in texts)
        usable, losers = {}, []
        for author, texts in track(distinct.items(), "Reading"):
            annotated = self._model.language.annotate(texts)
            kept = [t for t in annotated if len(t) >= MIN_TOKENS and claims[t.text] == 1]
            homes = originals([word_runs([tokens], COPY_RUN) for tokens in kept])
            kept = [tokens for place, tokens in enumerate(kept) if homes[place] == place]
            losers += [author] * (len(texts) - len(kept))
            if kept:
                usable[author] = kept
        if losers:
            self.warnings.append(
                Notice(
                    "skipped_texts",
                    f"Left out {counted(len(losers), 'known text')} for being under "
                    f"{MIN_TOKENS} tokens, under two names, or a draft of another, of: "
                    f"{listing(sorted(set(losers)))}.",
                )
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
            rows += _spread(own, max(MOST_PIECES // len(texts), PIECES_EACH))
        pieces, labels, sources = map(list, zip(*rows, strict=True))
        copies = enumerate(originals([word_runs([piece], COPY_RUN) for piece in pieces]))
        ties = nx.Graph([*enumerate(sources), *copies])
        group_of = {
            node: n for n, tied in enumerate(nx.connected_components(ties)) for node in tied
        }
        groups = np.array([group_of[row] for row in range(len(pieces))])
        return pieces, np.array(labels), groups

    def _cross_validate(self, kernel: np.ndarray, labels: np.ndarray, groups: np.ndarray) -> None:
        """Parts of one text or source are no test of each other: they share its subject."""
        folds = np.full(len(labels), -1)  # never held out
        untested = []
        for label, author in enumerate(self._authors):
            turns = np.unique(groups[labels == label], return_inverse=True)[1]
            if turns.max():
                folds[labels == label] = turns % FOLDS
            else:
                untested.append(author)
        tested = folds >= 0
        scores = np.zeros((len(labels), len(self._authors)))
        for fold in track(np.unique(folds[tested]), "Cross-validating"):
            held, kept = folds == fold, folds != fold
            weights = fair_weights(kernel[np.ix_(kept, kept)], labels[kept], len(scores.T))
            scores[held] = kernel[np.ix_(held, kept)] @ weights
        if tested.any():
            self._sharpness = best_sharpness(scores[tested], labels[tested])
        if untested:
            cause = (
                f"There is only one text or source of {listing(sorted(untested))}, so the "
                "accuracy cannot be estimated, and the probabilities are rough. Add a text from "
                "another source."
            )
            self.warnings.append(Notice("one_source", cause))
        else:
            right = scores.argmax(1) == labels
            self.accuracy = float(np.mean(np.bincount(labels, right) / np.bincount(labels)))

    def _examine(self, text: str) -> AnnotatedText:
        """Return a text as it is judged: without long passages that a known text has too."""
        (whole,) = annotate(self._model.language, [self._choice.prose(text, "text")])
        trimmed = whole.prose.without(shared_passages(whole.tokens, self._runs))
        shared = trimmed.left_out()[SHARED] / max(len(whole.tokens.text.split()), 1)
        if self._choice.keep_all or not 0 < shared < MOST_SHARED:
            return whole
        return annotate(self._model.language, [trimmed])[0]

    def _refusal(self, tokens: Tokens) -> Notice | None:
        language = self._model.language
        try:
            code = self._choice.language or language_of_case([tokens.text])
        except NoLanguage as error:
            return Notice("language", str(error))
        if code and code != language.code:
            return Notice(
                "language",
                f"The text is in {language_name(code)}, and the candidates' texts are in "
                f"{language.name}, so they cannot be compared.",
            )
        return too_short(MIN_TOKENS) if len(tokens) < MIN_TOKENS else None

    def attribute(self, text: str) -> Attribution:
        """Rank the candidates for one text."""
        annotated = self._examine(text)
        (prose, tokens), language = annotated, self._model.language
        if refusal := self._refusal(tokens):
            return replace(unranked(refusal), left_out=left_out([prose]))
        logits = self._sharpness * self._rank(tokens)
        none = self._outsiders.probability(tokens, logits)
        warnings = self._hands(annotated) if len(tokens) > PIECE_TOKENS else []
        warnings += [NOBODY] if none and none > 0.5 else []
        warnings += notices("damaged_text", prose.notes) + self._overlap(tokens)
        answer = ranked(language, tokens, self._authors, logits, warnings + self.warnings)
        return replace(answer, none_probability=none, left_out=left_out([prose]))

    def _hands(self, annotated: AnnotatedText) -> list[Notice]:
        try:
            return several_hands(segment_text(self._model, annotated, known=self._known))
        except TooManyParagraphs:
            return []

    def _overlap(self, tokens: Tokens) -> list[Notice]:
        return [OVERLAP] if shared_share(word_runs([tokens]), self._runs) > MOST_OVERLAP else []

    def _segment(self, annotated: AnnotatedText, prior: float | None) -> Segmentation:
        refusal = self._refusal(annotated.tokens)
        if refusal and refusal.code == "language":
            return refused(annotated, refusal, is_named=True)
        found = segment_text(self._model, annotated, prior, self._known)
        # The scale of these probabilities was fitted, and needs no second source.
        found.warnings.extend(warning for warning in self.warnings if warning.code != "one_source")
        if scant := [f"{name} ({n:,})" for name, n in self._sizes.items() if n < LEAST_KNOWN]:
            cause = (
                f"A candidate needs {LEAST_KNOWN:,} known words and marks, and several thousand "
                "are better. Passages may be given wrongly, since these have fewer: "
                f"{listing(scant)}."
            )
            found.warnings.append(Notice("little_text", cause))
        found.warnings.extend(self._overlap(annotated.tokens))
        return found

    def _rank(self, tokens: Tokens) -> np.ndarray:
        """Return a text's score for each candidate."""
        pieces = _spread(tokens.pieces(PIECE_TOKENS), MOST_PIECES)
        both = zip(self._encoders, self._vectors, strict=True)
        products = np.array([known @ encoder.encode(pieces).mean(0) for encoder, known in both])
        return RANKING_SHARES @ products @ self._weights

    def _rate(self, vectors: np.ndarray, texts: Sequence[Tokens]) -> np.ndarray:
        """Return [texts, candidates], given the linear part of the texts' vectors of style."""
        channels = zip((vectors, self._encoders[1].encode(texts)), self._vectors, strict=True)
        weights = self._weights.astype(np.float32)
        scores = [np.linalg.multi_dot([x, y[:, : x.shape[1]].T, weights]) for x, y in channels]
        return np.tensordot(RANKING_SHARES, scores, 1)


def _spread(items: list, most: int) -> list:
    """Return at most `most` items, evenly spaced."""
    return [items[int(place)] for place in np.linspace(0, len(items) - 1, min(most, len(items)))]
