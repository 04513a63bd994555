"""With reference texts, verdicts must hold whatever corpus trained the model."""

import json
import lzma
import random
import tarfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from samples import documents, train, write

from avgraph.corpus.layouts import read_problems
from avgraph.corpus.pan import read_truth
from avgraph.evidence.reference import Crowd, shared_drift
from avgraph.models.builtin import builtin_model
from avgraph.models.verifier_files import load_verifier
from avgraph.tasks.verify import Judge

FORMAT_1 = Path(__file__).parents[1] / "models/verifier-1"


def shares(judge, cases):
    """Return the shares of true authors, then of strangers, called the same and different."""
    verdicts = np.array([verdict.verdict for verdict in judge.decide_all(cases)]).reshape(-1, 2)
    return np.array([(verdicts == v).mean(0) for v in ("same author", "different authors")]).T


@pytest.fixture(scope="module")
def two_eras(tmp_path_factory):
    """Authors whom a tic of their own gives away, so that training's strangers are far apart."""
    marks = ["!", ";", ", alas.", ", sir.", "...", " -- so.", "?", ", indeed.", ": yes.", " (no)."]
    rows = [
        r | {"text": r["text"].replace(".", marks[n // 6])} for n, r in enumerate(documents(10))
    ]
    return train(tmp_path_factory.mktemp("eras") / "model", rows)


@pytest.fixture(params=["format 1", "own", "two eras"])
def any_model(request, model, two_eras):
    return load_verifier({"format 1": FORMAT_1, "own": model, "two eras": two_eras}[request.param])


def test_strangers_stand_near_zero_whatever_their_kind_shares():
    generator = np.random.default_rng(0)
    vectors = generator.normal(size=(450, 3000)) + 5 * generator.normal(size=3000)
    crowd = Crowd(vectors[:50], discount_topics=False)
    placed = list(map(crowd.place, vectors[50:]))
    z = 2 * np.sinh([crowd.standing(a, b) for a, b in zip(placed[::2], placed[1::2], strict=True)])
    assert (z.mean(), z.std()) == pytest.approx((0, 1), abs=0.2)


def test_a_drift_worked_on_paper():
    # The centre is (1, 1), the variance 8/3, and the centre's own error a quarter of that.
    genres = np.array([[0, 0], [2, 0], [0, 2], [2, 2]])
    assert shared_drift(genres, np.array([4, 1]), np.array([3, 5])) == pytest.approx(2)
    assert shared_drift(genres, np.array([4, 1]), np.array([1, 5])) == pytest.approx(-0.25)
    assert shared_drift(genres[:, :0], np.zeros(0), np.zeros(0)) == 0


def test_made_up_authors_of_another_kind(any_model):
    def chat(author, number):
        return write(author, number).replace(".", " lol :) you know...")

    cases = [((chat(a, 0),), chat(a + other, 1)) for a in range(100, 140) for other in (0, 1)]
    true, strangers = shares(Judge(any_model, [chat(a, 0) for a in range(200, 250)]), cases)
    assert max(true[1], strangers[0]) <= 0.1
    assert true[0] >= 0.2


@pytest.fixture(scope="module")
def bloggers(data):
    with lzma.open(data / "modern/blogs.jsonl.xz", "rt") as lines:
        posts = defaultdict(dict)
        for row in map(json.loads, lines):
            posts[row["author"]][row["source"]] = row["text"]
    able = [list(own.values()) for own in posts.values() if len(own) >= 4]
    (*writers,) = random.Random(7).sample(able, 180)
    cases = [
        (tuple(own[:3]), questioned)
        for own, stranger in zip(writers[:60], writers[60:120], strict=True)
        for questioned in (own[3], stranger[3])
    ]
    return cases, [own[0] for own in writers[120:]]


def test_real_bloggers_are_not_called_strangers(any_model, bloggers):
    cases, reference = bloggers
    true, strangers = shares(Judge(any_model, reference), cases)
    assert max(true[1], strangers[0]) <= 0.1


@pytest.mark.parametrize("with_reference", [False, True])
def test_the_built_in_model_decides_real_bloggers(bloggers, with_reference):
    cases, reference = bloggers
    true, strangers = shares(Judge(builtin_model(), reference * with_reference), cases)
    assert max(true[1], strangers[0]) <= 0.1
    assert min(true[0], strangers[1]) >= 0.2


def test_students_beside_bloggers_are_not_all_one_writer(data, bloggers, tmp_path):
    with tarfile.open(data / "pan14-essays.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    truth = read_truth(tmp_path / "pan14-essays/truth.txt")
    problems = read_problems(tmp_path / "pan14-essays").problems
    strangers = [problem.case() for problem in problems if not truth[problem.id].same]
    verdicts = Judge(builtin_model(), bloggers[1]).decide_all(strangers)
    assert np.mean([verdict.verdict == "same author" for verdict in verdicts]) <= 0.1
