import json
import shutil

import huggingface_hub
import pytest

from avgraph import AvgraphError
from avgraph.papers.poster.encoder import SentenceEncoder


def test_the_hub_is_told_nothing_about_the_machine(tiny_encoder, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_TELEMETRY", False)
    SentenceEncoder(str(tiny_encoder))
    assert "torch" not in huggingface_hub.utils.build_hf_headers()["user-agent"]


def test_an_encoder_without_its_vocabulary_is_noticed_and_fetched_again(
    tiny_encoder, tmp_path, monkeypatch
):
    broken = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    (broken / "tokenizer.json").unlink()
    with pytest.raises(AvgraphError, match="incomplete"):
        SentenceEncoder(str(broken))

    def hub(self, name, local_files_only, load=SentenceEncoder._load):
        load(self, str(broken if local_files_only else tiny_encoder), True)

    monkeypatch.setattr(SentenceEncoder, "_load", hub)
    assert SentenceEncoder("a name").tokenizer.tokenize("garden") == ["garden"]


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("tokenizer_config.json", lambda fields: fields.update(model_max_length=-1)),
        ("tokenizer.json", lambda fields: fields["model"]["vocab"].pop("[UNK]")),
        ("tokenizer.json", lambda fields: fields["model"]["vocab"].update(garden=10**6)),
        ("config.json", lambda fields: fields.update(layer_norm_eps=-1e9)),
    ],
)
def test_a_damaged_encoder_is_refused_when_it_is_opened(tiny_encoder, tmp_path, file, damage):
    broken = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    damage(fields := json.loads((broken / file).read_text()))
    (broken / file).write_text(json.dumps(fields))
    with pytest.raises(AvgraphError, match="Could not load the encoder"):
        SentenceEncoder(str(broken))
