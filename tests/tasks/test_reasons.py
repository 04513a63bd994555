import re

import numpy as np
import pytest
from samples import scorer_of, write

from avgraph.models.builtin import builtin_model
from avgraph.models.verifier_files import load_verifier
from avgraph.tasks.controls import run_controls
from avgraph.tasks.habits import habits
from avgraph.tasks.passages import weigh_passages


@pytest.fixture
def annotate(model):
    return load_verifier(model).language.annotate


def test_removing_the_strongest_evidence_moves_the_score_more_than_removing_any(model, annotate):
    scorer = scorer_of(load_verifier(model))
    side = scorer.model.front.side
    generator = np.random.default_rng(0)

    def fall_without(stretches, known, questioned):
        gone = {(stretch.start, stretch.end) for stretch in stretches}
        rest = [questioned.part(s.start, s.end).text for s in found if (s.start, s.end) not in gone]
        texts = questioned, *annotate([" ".join(rest)])
        before, after = (scorer.weigh([side(known)], side(text)).score for text in texts)
        return before - after

    for author in range(100, 106):
        known, questioned = annotate([write(author), write(author + author % 2, 1)])
        found = sorted(weigh_passages(scorer, [known], questioned)[1], key=lambda s: -s.weight)
        at_random = [
            fall_without(generator.permutation(found)[:5], known, questioned) for _ in range(5)
        ]
        assert fall_without(found[:5], known, questioned) > max(at_random)
        assert fall_without(found[-5:], known, questioned) < min(at_random)


def test_a_planted_habit_is_named_with_its_rates_and_an_example():
    model, planted = builtin_model(), " But Holmes slept. But it rained." * 5
    texts = write(100) + planted, write(100, 1) + planted, write(100, 2)
    first, second, without = model.language.annotate(texts)
    name = "opens sentences with “But”"
    alike = {habit.name: habit for habit in habits(model, [first], [second], 99).alike}
    assert alike[name].rates[:2] == pytest.approx([10_000 / len(first), 10_000 / len(second)])
    assert all("But" in example for example in alike[name].examples)
    found = habits(model, [first], [without], 99)
    assert name in [habit.name for habit in found.unlike]
    assert name not in [habit.name for habit in found.alike]
    assert not re.search(r"[A-Z]{2}|\$|(?i:holmes|garden|river)", " ".join(alike))


def test_a_cases_own_controls_count_its_texts(model, annotate):
    known, loaded = list(annotate(write(100, n) for n in range(3))), load_verifier(model)
    own, strangers = run_controls(scorer_of(loaded), known, 400)
    assert (own.total(), own["different authors"], strangers) == (3, 0, {})
    mixed = run_controls(scorer_of(loaded), [*known[:2], *annotate([write(101)])], 400).own
    assert mixed["same author"] < own["same author"]
    _, strangers = run_controls(scorer_of(loaded, [write(n) for n in range(200, 230)]), known, 400)
    assert strangers.total() == 30
    assert strangers["different authors"] > strangers["same author"]


def test_grammar_alone_tells_authors_who_differ_only_in_it(model, annotate):
    loaded = load_verifier(model)

    def ratio(a, b):
        sides = map(loaded.front.side, annotate([a, b]))
        return loaded.backend.grammar(loaded.front.measure(*sides))

    own, others = ([ratio(write(a), write(a + n, 1)) for a in range(100, 110)] for n in (0, 1))
    assert np.median(own) > 0 > np.median(others)
