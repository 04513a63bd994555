import shutil

import pytest

from avgraph import AvgraphError
from avgraph.papers.poster.encoder import SentenceEncoder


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
