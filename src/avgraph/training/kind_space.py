"""Fit the space of kinds: its axes span the differences among the discourse types' means."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from avgraph.corpus.records import Document
from avgraph.encoders.encoder import unit
from avgraph.encoders.kind_space import KindSpace, surprises
from avgraph.encoders.vocabulary import common_words, widespread
from avgraph.lang.language import Language
from avgraph.training.batches import balanced_rows
from avgraph.training.regression import rounded

SAMPLE, WORDS, AXES = 4000, 1000, 20


def fit_kind_space(documents: Sequence[Document], language: Language, seed: int) -> KindSpace:
    rows = balanced_rows(documents, np.arange(len(documents)), SAMPLE, seed)
    sample = [documents[row] for row in rows]
    texts = list(language.annotate(document.text for document in sample))
    words = widespread(texts, [document.author for document in sample], common_words, WORDS)
    counts = Counter(word for tokens in texts for word in tokens.words)
    rates = np.array([counts[word] for word in words]) / counts.total()
    x = np.array([surprises(tokens, words, rates) for tokens in texts])
    centre = x.mean(0)
    scale = (x.var(0) + 1e-12) ** -0.25
    x = unit((x - centre) * scale)
    types = np.array([str(document.discourse_type) for document in sample])
    means = [x[types == name].mean(0) for name in np.unique(types)]
    axes = np.linalg.svd(means, full_matrices=False).Vh[:AXES]
    covariance = np.atleast_2d(np.cov(axes @ x.T))
    axes = np.linalg.solve(np.linalg.cholesky(covariance), axes)
    arrays = {"rates": rates, "centre": centre, "scale": scale, "axes": axes}
    return KindSpace(words=words, **{name: rounded(a, 3) for name, a in arrays.items()})
