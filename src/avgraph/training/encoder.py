"""A corpus made ready once, from which encoders are fitted on any of its authors."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from avgraph.base.progress import track
from avgraph.corpus.records import Document
from avgraph.encoders.graph_network import GraphEncoder, node_words
from avgraph.encoders.joint import Features, JointEncoder
from avgraph.encoders.vocabulary import Vocabulary, widespread
from avgraph.lang.language import Register
from avgraph.lang.registry import learn_language, open_language
from avgraph.lang.tokens import Tokens
from avgraph.training.batches import Batches, balanced_rows
from avgraph.training.counts import fit_counts
from avgraph.training.nuisance import main_directions
from avgraph.training.retyped import among, retype
from avgraph.training.settings import VerifierSettings

VOCABULARY_SAMPLE = 8000  # texts
LONGEST_PIECE = 1500  # tokens
NETWORK_SHARE = 0.2
COMMON_SAMPLE = 3000  # texts


def _opening(tokens: Tokens) -> Tokens:
    return tokens.part(0, min(len(tokens), LONGEST_PIECE))


class Groundwork:
    """The corpus's word classes and vocabulary, and each text's features."""

    def __init__(
        self, documents: Sequence[Document], settings: VerifierSettings, seed: int, code: str
    ) -> None:
        self.documents, self.settings, self.seed = documents, settings, seed
        drawn = balanced_rows(documents, np.arange(len(documents)), VOCABULARY_SAMPLE, seed)
        texts, authors = zip(
            *((documents[r].text, documents[r].author) for r in drawn), strict=True
        )
        self.language = open_language(learn_language(code, texts, authors))
        sample = [_opening(tokens) for tokens in self.language.annotate(texts)]
        self.vocabulary = Vocabulary.learn(
            sample, authors, settings.views, settings.frequent_words, settings.features
        )
        frequent = self.vocabulary.frequent
        words = widespread(
            sample,
            authors,
            lambda tokens: (word for word in node_words(tokens) if word.lower() in frequent),
            min(len(frequent) * 3 // 2, 5000),
        )
        self.blank_network = GraphEncoder(words, {})
        self.features: list[Features] = []
        self.registers: list[Register] = []
        annotated = self.language.annotate(document.text for document in documents)
        for tokens in track(annotated, "Counting features", len(documents)):
            opening = _opening(tokens)
            self.features.append(self._features(opening))
            self.registers.append(self.language.register(opening))
        usual_length = 1.2 * np.quantile(list(map(len, self.features)), 0.9)
        self.piece_tokens = int(np.clip(usual_length, 100, LONGEST_PIECE))
        self.retyped = retype(documents, self._read, seed)

    def _read(self, texts: Iterable[str]) -> Iterator[Features]:
        return map(self._features, self.language.annotate(texts))

    def _features(self, tokens: Tokens) -> Features:
        return Features(self.vocabulary.find(tokens), self.blank_network.path(tokens))

    def fit_encoder(self, rows: np.ndarray) -> JointEncoder:
        batches = Batches(self.documents, rows, self.seed)
        settings = self.settings
        texts = [features.occurrences for features in self.features]
        retyped = among(self.retyped, rows)
        counts = fit_counts(self.vocabulary, texts, retyped, batches, settings)
        if not settings.network_steps or "graph" not in settings.views:
            return JointEncoder(counts, self.piece_tokens)
        from avgraph.training.graph_network import fit_network  # PyG is slow to import

        paths = [features.path for features in self.features]
        network = fit_network(self.blank_network, paths, retyped, batches, settings.network_steps)
        return JointEncoder(counts, self.piece_tokens, network, NETWORK_SHARE)

    def common_directions(self, encoder: JointEncoder, rows: np.ndarray) -> np.ndarray:
        """Return the main directions of these texts' vectors: what many writers share."""
        drawn = balanced_rows(self.documents, rows, COMMON_SAMPLE, self.seed)
        pooled = (encoder.pooled(self.features[row]) for row in drawn)
        vectors = np.fromiter(pooled, (np.float32, encoder.width), len(drawn))
        # A fold has as many as the whole, or what it calibrates would be on another scale.
        count = min(self.settings.cohort, len(self.documents) // 10)
        directions, _ = main_directions(vectors, count)
        return directions
