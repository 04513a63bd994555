"""With reference texts, verdicts must hold whatever corpus trained the model."""

import json
import lzma
import random
import tarfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from samples import documents, scorer_of, train, verdicts, write

from avgraph.corpus.layouts import read_problems
from avgraph.corpus.pan import read_truth
from avgraph.models.builtin import builtin_model
from avgraph.models.verifier_files import load_verifier

FORMAT_1 = Path(__file__).parents[1] / "models/verifier-1"


def shares(model, cases, reference=()):
    """Return the shares of true authors, then of strangers, called the same and different."""
    words = np.array([v.verdict for v in verdicts(model, cases, reference)]).reshape(-1, 2)
    return np.array([(words == v).mean(0) for v in ("same author", "different authors")]).T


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


def test_named_writers_give_rates_of_their_own_whatever_their_names(model):
    loaded = load_verifier(model)
    texts = [[write(author, n) for n in range(3)] for author in range(200, 212)]
    first, second = (
        scorer_of(loaded, dict(zip(names, texts, strict=True)))
        for names in ("abcdefghijkl", "zyxwvutsrqpo")
    )
    assert first.adaptation == second.adaptation != (1, 0)
    assert "by the reference's own writers" in first.about()
    assert scorer_of(loaded, np.ravel(texts).tolist()).adaptation is None


def test_made_up_authors_of_another_kind(any_model):
    def chat(author, number):
        return write(author, number).replace(".", " lol :) you know...")

    cases = [((chat(a, 0),), chat(a + other, 1)) for a in range(100, 140) for other in (0, 1)]
    true, strangers = shares(any_model, cases, [chat(a, 0) for a in range(200, 250)])
    assert max(true[1], strangers[0]) <= 0.1
    assert true[0] + strangers[1] >= 0.2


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
    true, strangers = shares(any_model, cases, reference)
    assert max(true[1], strangers[0]) <= 0.1


@pytest.mark.parametrize("with_reference", [False, True])
def test_the_built_in_model_decides_real_bloggers(bloggers, with_reference):
    cases, reference = bloggers
    true, strangers = shares(builtin_model(), cases, reference * with_reference)
    assert max(true[1], strangers[0]) <= 0.1
    assert min(true[0], strangers[1]) >= 0.2


def test_students_beside_bloggers_are_seldom_one_writer(data, bloggers, tmp_path):
    with tarfile.open(data / "pan14-essays.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    truth = read_truth(tmp_path / "pan14-essays/truth.txt")
    problems = read_problems(tmp_path / "pan14-essays").problems
    strangers = [problem.case() for problem in problems if not truth[problem.id].same]
    found = verdicts(builtin_model(), strangers, bloggers[1])
    assert any("unlike_reference" in verdict.codes for verdict in found)
    assert np.mean([verdict.verdict == "same author" for verdict in found]) <= 0.15


@pytest.mark.parametrize("habit", [str.lower, str.upper, lambda text: text.replace(".", "")])
def test_strangers_who_share_a_habit_of_typing_are_not_one_writer(bloggers, habit):
    cases = [(list(map(habit, known)), habit(questioned)) for known, questioned in bloggers[0]]
    true, strangers = shares(builtin_model(), cases)
    assert max(true[1], strangers[0]) <= 0.1


def test_a_model_of_twelve_bloggers_calls_no_mailing_list_one_writer(data, bloggers, tmp_path):
    rows = [
        {"author": str(number), "text": text}
        for number, (known, questioned) in enumerate(bloggers[0][:24:2])
        for text in (*known, questioned)
    ]
    small = load_verifier(train(tmp_path / "model", rows, network_steps=0))
    with lzma.open(data / "modern/lists.jsonl.xz", "rt") as lines:
        mails = list({row["author"]: row["text"] for row in map(json.loads, lines)}.values())
    found = verdicts(small, [((mails[n],), mails[n + 1]) for n in range(0, 120, 2)])
    assert np.mean([verdict.verdict == "same author" for verdict in found]) <= 0.1
