import numpy as np
import polars as pl

from avgraph.benchmark.estimates import pair_weights


def test_a_resample_counts_a_pair_as_often_as_its_authors():
    sides = {"author_a": list("abcab"), "author_b": list("abcbc"), "same": [True] * 3 + [False] * 2}
    first, *resamples = pair_weights(pl.DataFrame(sides), 30, np.random.default_rng(0))
    assert set(first) == {1}
    assert len({tuple(row) for row in resamples}) > 2
    assert all((a + b + c, ab, bc) == (3, a * b, b * c) for a, b, c, ab, bc in resamples)
