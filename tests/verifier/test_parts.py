import numpy as np
import pytest
import torch
from samples import write
from scipy.stats import poisson

from avgraph.graphs.cooccurrence import node_names
from avgraph.likelihood import bounded, fit_log_ratio, supported_bounds
from avgraph.splits.usable import Text
from avgraph.tokens.tagging import read_writings
from avgraph.verifier.correction import Wiring, correction
from avgraph.verifier.explanation import explain
from avgraph.verifier.judge import Judge
from avgraph.verifier.model import Model
from avgraph.verifier.network import Corrector
from avgraph.verifier.space import expected_root
from avgraph.verifier.training import manageable
from avgraph.weights import restore


@pytest.mark.parametrize("mean", [0.01, 0.3, 1, 2, 5, 50])
def test_the_expected_root_is_poissons(mean):
    assert expected_root(np.array(mean)) == pytest.approx(poisson(mean).expect(np.sqrt), rel=0.01)


def test_calibration_finds_the_true_ratio_of_two_gaussians_whatever_the_prior():
    generator = np.random.default_rng(0)
    same = generator.random(40_000) < 0.2
    scores = generator.normal(np.where(same, 1, -1))
    weights = fit_log_ratio(np.column_stack([scores, np.ones(len(same))]), same)
    assert weights == pytest.approx([2 / np.log(10), 0], abs=0.03)


def test_bounds_follow_the_data_and_keep_the_order():
    same = np.arange(18) < 9
    perfect = np.where(same, 5.0, -5.0)
    assert supported_bounds(perfect, same, 1000) == pytest.approx((-1, 1), abs=0.03)  # 1 in 9 + 1
    assert supported_bounds(perfect, same, 4) == pytest.approx((-np.log10(4), np.log10(4)))
    assert supported_bounds(-perfect, same, 1000) == (-0.05, 0.05)
    bent = bounded(np.linspace(-9, 9, 99), -1, 2)
    assert -1 < bent[0] < bent[-1] < 2
    assert (np.diff(bent) > 0).all()


def test_the_network_starts_as_the_linear_model_and_passes_messages(model):
    wiring = Wiring.of(["", "NN", "of/IN", "VB", "NN of/IN", "VB of/IN"])
    counts = torch.tensor([[0.0, 2, 2, 1, 2, 0], [0, 2, 2, 1, 0, 1]])
    assert (Corrector()(counts, torch.ones(2, 6), wiring) == 1).all()
    weights = Model.load(model).space.network
    factors = restore(Corrector(), weights, "")(counts, torch.ones(2, 6), wiring)
    assert abs(factors[0, 2] - factors[1, 2]) > 1e-5  # "of" has other neighbours, and nothing else


def test_numpy_scores_with_the_network_that_pytorch_trained(model):
    space = Model.load(model).space
    passages = [space.vocabulary.encode(text) for text in read_writings([write(1), write(2), "Of"])]
    span = space.vocabulary.spans["graph"]
    counts, expected = space.vocabulary.count(passages)[:, span], 400 * space.rates[span]
    trained = restore(Corrector(), space.network, "")
    factors = trained(torch.tensor(counts), torch.tensor(expected).expand(3, -1), space.wiring)
    found = np.array([correction(space.network, row, expected, space.wiring) for row in counts])
    assert found.std() > 0.01
    assert found == pytest.approx(factors.numpy(), rel=1e-5)


def test_a_large_corpus_is_sampled_evenly():
    texts = [Text(str(n), str(min(n // 20, 5)), None, None) for n in range(1000)]
    authors = [text.author for text in manageable(texts, 120, 0)]
    assert [authors.count(author) for author in "012345"] == [20] * 6


def test_removing_the_strongest_evidence_moves_the_score_more_than_removing_any(model):
    judge, generator = Judge(Model.load(model)), np.random.default_rng(0)

    def fall_without(stretches, known, questioned):
        gone = {(stretch.start, stretch.end) for stretch in stretches}
        rest = [questioned.part(s.start, s.end).text for s in found if (s.start, s.end) not in gone]
        before, after = (
            judge.side([w]).style for w in (questioned, *read_writings([" ".join(rest)]))
        )
        return judge.weigh(judge.side([known]).style, before) - judge.weigh(
            judge.side([known]).style, after
        )

    for author in range(100, 106):
        known, questioned = read_writings([write(author), write(author + author % 2, 1)])
        found = sorted(explain(judge, [known], questioned).questioned, key=lambda s: -s.weight)
        at_random = [
            fall_without(generator.permutation(found)[:5], known, questioned) for _ in range(5)
        ]
        assert fall_without(found[:5], known, questioned) > max(at_random)
        assert fall_without(found[-5:], known, questioned) < min(at_random)


def test_a_habits_rates_and_example_are_the_texts_own(model):
    known, questioned = read_writings([write(100), write(100, 1)])
    habits = explain(Judge(Model.load(model)), [known], questioned).habits
    habit = next(habit for habit in habits if habit.view == "graph" and habit.examples[0])
    assert habit.rates[1] * len(questioned) == pytest.approx(
        f" {'  '.join(node_names(questioned.tokens))} ".count(f" {habit.name.replace(' ', '  ')} ")
    )
    assert node_names(known.tokens)[habit.examples[0][1]] == habit.name.split()[-1]


def test_a_planted_habit_counts_for_one_author_only_if_both_sides_have_it(model):
    judge = Judge(Model.load(model))

    def weight(questioned):
        texts = [write(100) + " Who opened the letters?" * 6, questioned]
        known, questioned = read_writings(texts)
        return sum(h.weight for h in explain(judge, [known], questioned).habits if "?" in h.name)

    without = write(101).replace("?", ".")
    assert weight(without + " Who carried the horses?" * 6) > 0 > weight(without)
