"""Published verification methods. Each learns from training texts, and returns a scorer."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from avgraph.delta import fit_delta
from avgraph.progress import track


class Signed(NamedTuple):
    """A text. Its author is used only to keep that author out of the impostors."""

    text: str
    author: str


Pairs = Sequence[tuple[Signed, Signed]]
Scorer = Callable[[Pairs], np.ndarray]  # returns [pairs, scores]


def _cosines(vectors: Callable[[list[str]], np.ndarray]) -> Scorer:
    def score(pairs: Pairs) -> np.ndarray:
        texts = list(dict.fromkeys(side.text for pair in pairs for side in pair))
        found = dict(zip(texts, vectors(texts), strict=True))
        return np.array([[found[a.text] @ found[b.text]] for a, b in pairs])

    return score


def character_cosine(train: Sequence[Signed], seed: int) -> Scorer:
    """PAN's first baseline: the cosine of TF-IDF over the 3,000 commonest character 4-grams."""
    grams = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), max_features=3000)
    grams.fit([text for text, _ in train])
    return _cosines(lambda texts: grams.transform(texts).toarray())


def cosine_delta(train: Sequence[Signed], seed: int) -> Scorer:
    return _cosines(fit_delta([text for text, _ in train]))


class PartialMatching:
    """Predicts each character from the longest context, of up to five, in which it was seen."""

    def __init__(self, text: str, order: int = 5) -> None:
        self.order = order
        grams = Counter(
            text[at : at + size]
            for size in range(1, order + 2)
            for at in range(len(text) - size + 1)
        )
        contexts: Counter[str] = Counter()
        for gram, count in grams.items():
            contexts[gram[:-1]] += count
        self.bits = {gram: math.log2(contexts[gram[:-1]] / count) for gram, count in grams.items()}

    def cross_entropy(self, text: str) -> float:
        """Return bits for each character. One that was never seen costs 8."""
        total, start = 0.0, 0
        for end in range(1, len(text) + 1):
            start = max(start, end - self.order - 1)  # a match grows by one character at most
            while start < end and text[start:end] not in self.bits:
                start += 1
            total += self.bits.get(text[start:end], 8)
        return total / len(text)


def compression(train: Sequence[Signed], seed: int) -> Scorer:
    """PAN's second baseline: the mean and the difference of the two texts' cross-entropies."""
    model = lru_cache(maxsize=400)(PartialMatching)

    def score(pairs: Pairs) -> np.ndarray:
        entropies = np.array(
            [
                (model(a.text).cross_entropy(b.text), model(b.text).cross_entropy(a.text))
                for a, b in track(pairs, "Compressing")
            ]
        )
        return np.column_stack([entropies.mean(1), np.ptp(entropies, axis=1)])

    return score


def impostors(train: Sequence[Signed], seed: int) -> Scorer:
    """General Impostors (Koppel and Winter, 2014), with min-max similarity of character 4-grams.

    In each of 100 rounds, on a random half of the features, a text must be closer to the other
    than to 25 of the 100 training texts that are most like the other. Both directions count.
    """
    grams = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(4, 4), max_features=3000, dtype=np.float32
    )
    pool = grams.fit_transform([text for text, _ in train]).toarray()
    authors = np.array([author for _, author in train])
    generator = np.random.default_rng(seed)
    halves = (generator.random((pool.shape[1], 100)) < 0.5).astype(np.float32)
    pool_sums = pool @ halves
    drawn = generator.random((100, 100)).argsort(0) < 25  # [rank of likeness, round]

    @cache
    def vector(text: str) -> np.ndarray:
        return grams.transform([text]).toarray()[0]

    @lru_cache(maxsize=2000)
    def nearest(text: str) -> np.ndarray:
        shared = np.minimum(pool, vector(text)).sum(1)
        return np.argsort(-shared / (pool.sum(1) + vector(text).sum() - shared + 1e-9))

    def wins(one: Signed, other: Signed) -> float:
        rows = nearest(other.text)
        rows = rows[(authors[rows] != one.author) & (authors[rows] != other.author)][:100]
        x, y = vector(one.text), vector(other.text)
        shared = np.minimum(np.vstack([y, pool[rows]]), x) @ halves
        likeness = shared / (np.vstack([y @ halves, pool_sums[rows]]) + x @ halves - shared + 1e-9)
        rivals = (likeness[1:] * drawn[: len(rows)]).max(0, initial=0)
        return float(np.mean(likeness[0] > rivals))

    return lambda pairs: (
        np.array([[wins(a, b) + wins(b, a)] for a, b in track(pairs, "Impostors")]) / 2
    )


def lambdag(train: Sequence[Signed], seed: int) -> Scorer:
    """LambdaG (Nini et al.), from its package: order 10, 30 reference samples, on POSNoise text."""
    from lambdag import LambdaGMethod
    from posnoise import POSNoise

    from avgraph.language.spacy_model import load_pipeline

    masker = POSNoise(nlp_model=load_pipeline("parser", "ner"))

    @cache
    def mask(text: str) -> str:
        # The package splits on white space alone, so marks are set apart first.
        masked = masker.pos_noise(" ".join(text.replace("<nl>", " ").split()))
        return " ".join(re.findall(r"[\w']+|\S", masked))

    reference = defaultdict(list)
    for row in track(np.random.default_rng(seed).permutation(len(train))[:100], "Masking"):
        reference[train[row].author].append(mask(train[row].text))
    method = LambdaGMethod("tokens", 10, "kneser_ney", True, True, 30, random_seed=seed)

    def score(pairs: Pairs) -> np.ndarray:
        problems = [(mask(a.text), a.author, mask(b.text), b.author) for a, b in pairs]
        return method.lambdag(problems, reference)[:, None]

    return score


PEERS = {
    peer.__name__: peer
    for peer in (character_cosine, compression, cosine_delta, impostors, lambdag)
}
