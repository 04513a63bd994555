"""PAN's first baseline: the cosine of TF-IDF over the 3,000 commonest character 4-grams."""

from collections.abc import Sequence
from itertools import pairwise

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

    def segment(self, paragraphs: list[str]) -> list[tuple[int, None]]:
        """The writer changes where neighbours are less alike than the text's median ones."""
        self.fit([Document(paragraph) for paragraph in paragraphs])
        likeness = self.score([Case((first,), second) for first, second in pairwise(paragraphs)])
        return [(writer, None) for writer in np.cumsum([0, *(likeness < np.median(likeness))])]
