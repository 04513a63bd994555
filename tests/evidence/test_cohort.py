import numpy as np
import pytest

from avgraph.evidence.cohort import Cohort, among_themselves
from avgraph.evidence.quality import Side

PARTS = {"graph": slice(0, 1500), "words": slice(1500, 3000)}


def side(vector):
    return Side(vector, np.zeros(0), np.zeros(0), {}, 500, {}, {})


def measured(cohort, a, b, rows):
    case = {"likeness": a @ b, "cohesion": 0, "several": 0}
    return cohort.measure(side(a), side(b), case, rows)


@pytest.fixture(scope="module")
def vectors():
    generator = np.random.default_rng(0)
    return generator.normal(size=(450, 3000)) + 5 * generator.normal(size=3000)


def test_strangers_stand_near_zero_whatever_their_kind_shares(vectors):
    cohort = Cohort(PARTS, list(map(side, vectors[:50])))
    found = [measured(cohort, a, b, range(50)) for a, b in vectors[50:].reshape(-1, 2, 3000)]
    z = 2 * np.sinh([measures["snorm"] for measures in found])
    assert (z.mean(), z.std()) == pytest.approx((0, 1), abs=0.2)


def test_the_products_give_the_likeness_of_centred_vectors(vectors):
    texts, (a, b) = vectors[:20], vectors[20:22]
    centre = texts.mean(0)
    expected = (a - centre) @ (b - centre) - texts.var(0, ddof=1).sum() / 20
    found = measured(Cohort(PARTS, list(map(side, texts))), a, b, range(20))
    assert found["centred_likeness"] == pytest.approx(expected)


def test_leaving_rows_out_is_as_if_they_were_never_there(vectors):
    sides, (a, b) = list(map(side, vectors[:30])), vectors[30:32]
    without = measured(Cohort(PARTS, sides), a, b, range(10, 30))
    assert without == pytest.approx(measured(Cohort(PARTS, sides[10:]), a, b, range(20)))


def test_one_writers_texts_stand_out_among_themselves(vectors):
    texts = vectors[:30].copy()
    texts[:3] += np.random.default_rng(1).normal(size=3000)
    likeness = among_themselves(texts @ texts.T)
    assert likeness[0, 1] > 2 > np.abs(likeness[3:, 3:]).mean()
