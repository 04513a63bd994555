import numpy as np
import pytest
from samples import write

from avgraph.lang.graphs import node_names
from avgraph.models.verifier_files import load_verifier
from avgraph.tasks.explain import explain
from avgraph.tasks.verify import Judge


@pytest.fixture
def annotate(model):
    return load_verifier(model).language.annotate


def test_removing_the_strongest_evidence_moves_the_score_more_than_removing_any(model, annotate):
    judge, generator = Judge(load_verifier(model)), np.random.default_rng(0)

    def fall_without(stretches, known, questioned):
        gone = {(stretch.start, stretch.end) for stretch in stretches}
        rest = [questioned.part(s.start, s.end).text for s in found if (s.start, s.end) not in gone]
        before, after = (judge.side([w]).profile for w in (questioned, *annotate([" ".join(rest)])))
        return judge.scale.weigh(judge.side([known]).profile, before) - judge.scale.weigh(
            judge.side([known]).profile, after
        )

    for author in range(100, 106):
        known, questioned = annotate([write(author), write(author + author % 2, 1)])
        found = sorted(explain(judge, [known], questioned).questioned, key=lambda s: -s.weight)
        at_random = [
            fall_without(generator.permutation(found)[:5], known, questioned) for _ in range(5)
        ]
        assert fall_without(found[:5], known, questioned) > max(at_random)
        assert fall_without(found[-5:], known, questioned) < min(at_random)


def test_a_habits_rates_and_example_are_the_texts_own(model, annotate):
    known, questioned = annotate([write(100), write(100, 1)])
    habits = explain(Judge(load_verifier(model)), [known], questioned).habits
    habit = next(habit for habit in habits if habit.view == "graph" and habit.examples[0])
    assert habit.rates[1] * len(questioned) == pytest.approx(
        f" {'  '.join(node_names(questioned))} ".count(f" {habit.name.replace(' ', '  ')} ")
    )
    assert node_names(known)[habit.examples[0][1]] == habit.name.split()[-1]


def test_a_planted_habit_counts_for_one_author_only_if_both_sides_have_it(model, annotate):
    judge = Judge(load_verifier(model))

    def weight(questioned):
        texts = [write(100) + " Who opened the letters?" * 6, questioned]
        known, questioned = annotate(texts)
        return sum(h.weight for h in explain(judge, [known], questioned).habits if "?" in h.name)

    without = write(101).replace("?", ".")
    assert weight(without + " Who carried the horses?" * 6) > 0 > weight(without)
