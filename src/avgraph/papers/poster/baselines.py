"""The simple methods in use today. With nothing to choose, they train on validation too."""

from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from avgraph.encoders.delta import fit_delta
from avgraph.papers.poster.dataset import Dataset


def character_svm(known: list[str], labels: np.ndarray, unknown: list[str]) -> np.ndarray:
    """A linear SVM on TF-IDF character 3-grams."""
    grams = TfidfVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False, sublinear_tf=True)
    svm = LinearSVC(random_state=0).fit(grams.fit_transform(known), labels)
    scores = svm.decision_function(grams.transform(unknown))
    return scores if scores.ndim == 2 else np.column_stack([-scores, scores])


def cosine_delta(known: list[str], labels: np.ndarray, unknown: list[str]) -> np.ndarray:
    """The cosine to the mean of each author's texts."""
    vectors = fit_delta(known)
    x = vectors(known)
    centres = normalize([x[labels == label].mean(0) for label in np.unique(labels)])
    return vectors(unknown) @ centres.T


BASELINES = {"character_svm": character_svm, "cosine_delta": cosine_delta}


def run_baseline(name: str, data: Dataset, output: Path) -> None:
    known, test = data.rows("train", "validation"), data.rows("test")
    scores = BASELINES[name](data.texts_at(known), data.labels[known], data.texts_at(test))
    data.write_scores(output, test, scores)
