import subprocess
import sys

import numpy as np
import pytest
import torch
from samples import write
from sklearn.metrics import roc_auc_score
from stand_in import stand_in_gpu

from avgraph.corpus.records import Document
from avgraph.corpus.sampling import draw_cases
from avgraph.lang.labels import LABELS
from avgraph.lang.registry import DEFAULT
from avgraph.papers.siamese.model import Description, SiameseModel
from avgraph.papers.siamese.settings import Cell, TrainingSettings, Widths
from avgraph.papers.siamese.training import LabelledPairs, fit, logits, pack

CELL = Cell(graph="short", convolution="LEConv", layers=2)
ABOUT = Description(
    cell=CELL,
    widths=Widths(),
    reduced_labels=LABELS,
    min_tokens=20,
    language=DEFAULT,
    training=TrainingSettings(edge_scale=1),
)
TEXTS = [write(n // 6, n, sentences=80) for n in range(480)]


def pairs(first, last, count):
    texts = [Document("", "", str(n // 6), None, doc_id=str(n)) for n in range(480)]
    draws = draw_cases(texts[6 * first : 6 * last], count, known=1, seed=0)
    rows = 6 * first + np.array([(*draw.known, draw.questioned) for draw in draws])
    return LabelledPairs(rows, np.arange(len(rows)) % 2 == 0)


@pytest.fixture(scope="module")
def graphs():
    return ABOUT.graphs(TEXTS)


def test_it_learns_grammar_and_nothing_from_shuffled_labels(graphs, device):
    packed, test = pack(graphs, CELL, device), pairs(56, 80, 600)
    train, validation = pairs(0, 48, 1024), pairs(48, 56, 200)

    settings = TrainingSettings(epochs=15, batch_size=64, patience=3, learning_rate=0.003)

    def auc(train, validation, seed=0):
        network = fit(packed, train, validation, CELL, settings, seed).network
        return roc_auc_score(test.same, logits(network, packed, test.graphs))

    assert auc(train, validation) > 0.9
    # Any function of a distance ranks pairs one way or the other, so single runs scatter widely.
    shuffle = np.random.default_rng(0).permutation
    shuffled = [
        auc(*(LabelledPairs(p.graphs, shuffle(p.same)) for p in (train, validation)), seed)
        for seed in range(8)
    ]
    assert abs(np.mean(shuffled) - 0.5) < 0.12


def test_a_seed_repeats_and_patience_keeps_the_best_epoch(graphs, tmp_path):
    packed, train = pack(graphs, CELL, torch.device("cpu")), pairs(0, 8, 66)
    contrary = LabelledPairs(train.graphs, ~train.same)
    settings = TrainingSettings(epochs=99, patience=2, batch_size=65)  # the last batch is one pair
    (network, losses, kept, _), (_, again, *_), (_, other, *_) = (
        fit(packed, train, contrary, CELL, settings, seed) for seed in (0, 0, 1)
    )
    assert losses == again != other
    best = min(losses[49:], key=lambda row: row[2])  # after 100 steps, at two an epoch
    assert (kept, len(losses)) == (best[0], best[0] + 2)
    found = logits(network, packed, train.graphs)
    loss = torch.nn.functional.binary_cross_entropy_with_logits(
        found, torch.tensor(contrary.same).float()
    )
    assert loss.item() == best.validation_loss
    assert best.validation_auc == pytest.approx(roc_auc_score(contrary.same, found))

    SiameseModel(ABOUT, network).save(tmp_path / "model")
    cases = [((TEXTS[a],), TEXTS[b]) for a, b in train.graphs] + [(("Too short",), TEXTS[0])]
    assert SiameseModel.load(tmp_path / "model").logits(cases) == pytest.approx(
        [*found.tolist(), 0], abs=1e-6
    )


def test_after_a_few_steps_validation_sees_the_network_that_training_does(graphs):
    """Batch norm's first running statistics would shrink every difference between two texts."""
    packed, train = pack(graphs, CELL), pairs(0, 48, 256)
    network = fit(packed, train, train, CELL, TrainingSettings(epochs=1), 0).network
    with torch.no_grad():
        batch = packed.cut_pairs(train.graphs)[0]
        evaluated, trained = (network.train(mode).embed(batch).std(0) for mode in (False, True))
    assert 0.7 < evaluated.mean() / trained.mean() < 1.4


@pytest.mark.parametrize("convolution", ["LEConv", "TAGConv"])
def test_training_keeps_its_tensors_on_the_device(graphs, convolution):
    cell, train = Cell(graph="short", convolution=convolution, layers=2), pairs(0, 8, 16)
    settings = TrainingSettings(epochs=2)
    expected = fit(pack(graphs, cell), train, train, cell, settings, 0).losses
    with stand_in_gpu() as device:
        packed = pack(graphs, cell, device)
        assert np.allclose(fit(packed, train, train, cell, settings, 0).losses, expected, atol=1e-4)
        with pytest.raises(RuntimeError, match="two devices"):
            packed.in_weight + torch.ones(len(packed.in_weight))
        with pytest.raises(RuntimeError, match="NumPy"):
            packed.in_weight.numpy()


def test_training_imports_none_of_the_heavy_or_optional_packages():
    code = "import sys, avgraph.papers.siamese.training; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "torch" in loaded
    assert not loaded & {
        "torch_geometric",
        "torch._dynamo",
        "nltk",
        "polars",
        "snakemake",
        "unidecode",
    }
