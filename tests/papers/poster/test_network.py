"""Each variant must lose exactly its own signal."""

from dataclasses import replace
from typing import get_args

import pytest
import torch
from samples import write

from avgraph.base.errors import AvgraphError
from avgraph.papers.poster import checkpoint
from avgraph.papers.poster.checkpoint import Checkpoint
from avgraph.papers.poster.encoder import SentenceEncoder
from avgraph.papers.poster.forest import Forest, Inventory, forests, starts
from avgraph.papers.poster.network import Parts, Sizes
from avgraph.papers.poster.parses import frequency_band, parse
from avgraph.papers.poster.settings import SyntaxNetworkSettings, TagModelSettings, Variant
from avgraph.papers.poster.tag_model import (
    TagModel,
    masked_accuracy,
    pretrain,
    with_states,
    word_states,
)
from avgraph.papers.poster.training import Reader, Training

TEXTS = {str(n): write(n // 8, n, sentences=12) for n in range(24)}
SMALL = SyntaxNetworkSettings(tree_width=16, width=16, window=5, epochs=30, batch_size=6, dropout=0)
TAGS = TagModelSettings(width=16, layers=1, window=6, epochs=60, learning_rate=0.01)


@pytest.fixture(scope="module")
def parsed():
    parses = parse(list(TEXTS.items()))
    inventory = Inventory.of(parses)
    torch.manual_seed(0)
    texts = forests(parses, inventory, TEXTS).values()
    return [replace(text, vectors=torch.randn(len(text.sizes), 8)) for text in texts], inventory


def test_a_parse_worked_by_eye():
    text = "The old\n dog<nl>barked.  She left."
    rows = parse([("d", text)]).to_pylist()
    assert [(r["word"], r["head"], r["relation"]) for r in rows[:4]] == [
        ("The", 2, "det"), ("old", 2, "amod"), ("dog", 3, "nsubj"), ("barked", 3, "ROOT")
    ]  # fmt: skip
    assert [r["sentence"] for r in rows] == [0] * 5 + [1] * 3
    assert all(text[r["start"] : r["end"]] == r["word"] for r in rows)
    assert (frequency_band("the"), frequency_band("qzxqzx")) == (7, 0)  # 54 million in a billion


def reversed_words(text):
    sentence = torch.repeat_interleave(text.sizes)
    order = (
        2 * starts(text.sizes)[sentence] + text.sizes[sentence] - 1 - torch.arange(len(sentence))
    )
    names = ("tags", "lengths", "bands", "relations")
    return replace(
        text, **{name: getattr(text, name)[order] for name in names}, heads=-text.heads[order]
    )


CHANGES = {
    "word_order": reversed_words,
    "word_length": lambda text: replace(text, lengths=text.lengths + 1),
    "word_frequency": lambda text: replace(text, bands=text.bands + 1),
    "dependency_type": lambda text: replace(text, relations=text.relations - 1),
    "trees": lambda text: replace(text, heads=0 * text.heads),
    "meaning": lambda text: replace(text, vectors=-text.vectors),
    "sentence_order": lambda text: replace(
        text.take(text.positions.roll(3).flip(0)), positions=text.positions
    ),
}
BLIND_TO = {
    "whole": set(),
    "no_inter_sentence": {"sentence_order"},
    "semantic": {"word_order", "word_length", "word_frequency", "dependency_type", "trees"},
    "syntactic": {"meaning"},
    "no_intra_sentence": {"meaning", "trees", "dependency_type"},
    "tags_and_trees": {"meaning", "word_length", "word_frequency"},
    "pooled_tags": {"meaning", "word_length", "word_frequency", "trees", "dependency_type"},
}


@pytest.mark.parametrize("variant", get_args(Variant))
def test_a_variant_is_blind_to_its_signal_alone(parsed, variant):
    (text, *_), inventory = parsed
    assert text.sizes.max() > TAGS.window  # so windows are tested too
    assert len(text.sizes) > SMALL.window
    parts = Parts.of(variant)
    torch.manual_seed(0)
    tag_model = TagModel(len(inventory.tags), TAGS, parts.word_order)
    reader = Reader(Sizes(3, len(inventory.relations), 16, 8), SMALL, parts)

    def logits(text):
        return reader.logits(with_states([text], word_states(tag_model, [text])))

    moved = {
        name: (logits(change(text)) - logits(text)).abs().max() for name, change in CHANGES.items()
    }
    blind = {name for name, distance in moved.items() if distance < 1e-5}
    assert blind == BLIND_TO.get(variant, {variant.removeprefix("no_")})


def test_syntax_alone_learns_and_the_pos_model_beats_the_commonest_tag(parsed, device):
    texts, inventory = parsed
    train, held_out = [n for n in range(24) if n % 8 > 1], [n for n in range(24) if n % 8 < 2]
    torch.manual_seed(0)
    tag_model = TagModel(len(inventory.tags), TAGS, True).to(device)
    pretrain(tag_model, [texts[n] for n in train], TAGS)
    accuracy = masked_accuracy(tag_model, *([texts[n] for n in rows] for rows in (train, held_out)))
    assert accuracy["masked_accuracy"] > 2 * accuracy["most_frequent_tag"] > 0
    texts = with_states(texts, word_states(tag_model, texts))
    reader = Reader(Sizes(3, len(inventory.relations), 16, 8), SMALL, Parts.of("syntactic")).to(
        device
    )
    Training(reader, ([texts[n] for n in train], torch.tensor(train) // 8)).fit()
    together = reader.logits([texts[n] for n in held_out])
    assert together.argmax(1).tolist() == [0, 0, 1, 1, 2, 2]
    torch.testing.assert_close(reader.logits(texts[:1]), together[:1], atol=1e-4, rtol=0)


def tunable(parsed, encoder, precision="float32"):
    changes = {"fine_tune_epochs": 2, "fine_tune_learning_rate": 0.01, "batch_size": 2}
    settings = SMALL.model_copy(update=changes | {"dropout": 0.1})
    encoder, sizes = SentenceEncoder(str(encoder)), Sizes(2, len(parsed[1].relations), 16, 8)
    torch.manual_seed(0)
    return Reader(sizes, settings, Parts.of("semantic"), encoder, precision)


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_fine_tuning_moves_the_encoder_in_its_precision(parsed, tiny_encoder, device, precision):
    texts, reader = parsed[0], tunable(parsed, tiny_encoder, precision).to(device)
    before, types = reader.encoder.eval()(["the garden"]).detach(), set()
    layer = reader.encoder.model.encoder.layer[0].output.dense
    with layer.register_forward_hook(lambda *seen: types.add(seen[2].dtype)):
        one_sentence = texts[0].take(torch.tensor([0]))
        Training(reader, ([one_sentence, texts[8]], torch.tensor([0, 1]))).fit()
    assert (types, layer.weight.dtype) == ({getattr(torch, precision)}, torch.float32)
    assert (reader.encoder.eval()(["the garden"]) - before).abs().max() > 1e-3
    assert len(Forest.join([one_sentence, texts[8]], device).sentences) == 1 + len(texts[8].sizes)


def test_a_training_killed_after_every_step_ends_as_one_that_never_was(
    parsed, tiny_encoder, tmp_path, monkeypatch
):
    texts, file = parsed[0], tmp_path / "checkpoint.pt"

    def run(saved):
        training = Training(tunable(parsed, tiny_encoder), (texts[6:10], authors), saved)
        return training.fit((texts[:2] + texts[14:16], authors)), training.logits(texts[:3])

    class Fatal(Checkpoint):
        def save(self, state):
            super().save(state)
            raise InterruptedError

    authors = torch.tensor([0, 0, 1, 1])
    losses, logits = run(None)
    monkeypatch.setattr(checkpoint, "SECONDS", 0)
    for _ in range(2 * (2 + 2) + 2):  # the batches of two epochs with validation, and of scoring
        with pytest.raises(InterruptedError):
            run(Fatal(file, "this job"))
    resumed = run(Fatal(file, "this job"))
    assert resumed[0] == losses
    assert resumed[1].equal(logits)
    assert Checkpoint(file, "another job").load() is None
    file.write_bytes(file.read_bytes()[:1000])
    assert Checkpoint(file, "this job").load() is None


def test_a_long_sentence_is_encoded_whole_and_padding_leaves_no_trace(tiny_encoder):
    encoder, start = SentenceEncoder(str(tiny_encoder)).eval(), "garden " * 40
    horse, river, short = encoder([start + "horse", start + "river", "old table"])
    assert (horse - river).abs().max() > 1e-3
    pieces = encoder.tokenizer("old table", return_tensors="pt")
    torch.testing.assert_close(short, encoder.model(**pieces).last_hidden_state[0].mean(0))


def test_an_encoder_that_cannot_be_loaded_is_a_clear_error(tmp_path):
    with pytest.raises(AvgraphError, match="Check its name in the settings"):
        SentenceEncoder(str(tmp_path))
