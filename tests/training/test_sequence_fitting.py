import json

import numpy as np
import pytest
from samples import write, write_files

from avgraph.corpus.records import Document
from avgraph.models.builtin import builtin_model
from avgraph.tasks.changes import find_changes
from avgraph.training.sequence import fit_sequence
from avgraph.training.sequence_trials import Trials
from avgraph.training.settings import TrialCounts


def writers(authors):
    return [
        Document("\n\n".join(write(a, 10 * n + k, 10) for k in range(4)), "", str(a), None, str(n))
        for a in authors
        for n in range(8)
    ]


@pytest.mark.slow
def test_a_fitted_model_finds_other_writers_changes(tmp_path):
    for number in range(12):
        lines = [write(author, number + n, 5) for n, author in enumerate([1, 1, 2, 3, 3])]
        problem = {
            f"problem-{number}.txt": "\n".join(lines),
            f"truth-problem-{number}.json": json.dumps({"changes": [0, 1, 1, 0]}),
        }
        write_files(tmp_path / "easy", problem)
    maker = Trials(builtin_model(), seed=0)
    counts = TrialCounts(joined=40, turns=8, posts=6, candidates=2)
    fitted = fit_sequence([*maker.of_threads(tmp_path), *maker.of_kind(writers(range(12)), counts)])
    unseen = list(maker.joined(writers(range(50, 60)), 20))
    right = [
        find_changes(fitted.changes, trial.text, None).reported
        == np.flatnonzero(trial.changes).tolist()
        for trial in unseen
    ]
    assert sum(right) >= 15
