import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

from avgraph.evidence.ridge import PENALTY, ridge
from avgraph.papers.poster.fusion import fusion_weights
from avgraph.papers.poster.ngrams import products


def test_the_kernel_form_is_scikit_learns_ridge():
    generator = np.random.default_rng(0)
    x = generator.random((40, 60)) * (generator.random((40, 60)) < np.linspace(0, 1, 60))
    labels, rows = np.arange(40) % 3, sparse.csr_matrix(x)
    expected = Ridge(PENALTY, fit_intercept=False).fit(x, np.eye(3)[labels] - 1 / 3).coef_.T
    assert x.T @ ridge(products(rows, rows), labels, 3) == pytest.approx(expected)


def test_fusion_trusts_the_expert_who_knows():
    generator, labels = np.random.default_rng(0), np.arange(3000) % 3
    scores = generator.normal(size=(2, 3000, 3))
    scores[0] += np.eye(3)[labels]  # for unit noise, the true weight is the signal's size
    assert fusion_weights(scores, labels) == pytest.approx([1, 0], abs=0.08)
