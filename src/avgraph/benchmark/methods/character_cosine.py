"""PAN's first baseline: the cosine of TF-IDF over the 3,000 commonest character 4-grams."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from avgraph.benchmark.method import cosines
from avgraph.corpus.records import Case, Document


class CharacterCosine:
    def fit(self, documents: Sequence[Document]) -> None:
        self.grams = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), max_features=3000)
        self.grams.fit([document.text for document in documents])

    def score(self, cases: Sequence[Case]) -> np.ndarray:
        return cosines(lambda texts: self.grams.transform(texts).toarray(), cases)
