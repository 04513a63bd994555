import numpy as np
from samples import documents, write

from avgraph.benchmark.methods.verifier import Verifier
from avgraph.corpus.records import Case, Document


def test_a_verifier_that_the_benchmark_trains_tells_unseen_authors_apart():
    method = Verifier({"network_steps": 0, "folds": 3, "sittings": 2}, 20, 0)
    method.fit([Document(**row, doc_id=str(n)) for n, row in enumerate(documents(24, 6))])
    cases = [Case((write(a),), write(a + other, 1)) for a in range(100, 120) for other in (0, 1)]
    same, different = np.reshape(method.score(cases), (-1, 2)).mean(0)
    assert same > 0.1 > -0.1 > different
