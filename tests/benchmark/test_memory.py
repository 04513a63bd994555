import json
import shutil
from pathlib import Path

import pytest
from samples import write

from avgraph import Verifier
from avgraph.benchmark.memory import Memory
from avgraph.benchmark.methods.builtin import Builtin
from avgraph.corpus.records import Case, Document
from avgraph.planning.digests import front_digest
from avgraph.tasks.router import Router

CASES = [Case((write(100),), text) for text in (write(100, 1), write(101, 1), "Too short.")]


def scores(model, file, front="a", texts=0):
    memory = Memory(file, front)
    method = Builtin(str(model), texts=texts, memory=memory)
    method.fit([Document(write(author)) for author in range(12)])
    found = method.score(CASES).tolist()
    memory.save()
    return found


def test_kept_measures_give_verifys_ratios_and_serve_only_the_same_front_and_reference(
    model, tmp_path, monkeypatch
):
    expected = [Verifier.load(model).verify(*case).log10_lr for case in CASES]
    assert scores(model, tmp_path / "kept.json") == expected
    monkeypatch.delattr(Router, "measure")
    assert scores(model, tmp_path / "kept.json") == expected
    for change in ({"front": "b"}, {"texts": 12}):
        with pytest.raises(AttributeError, match="measure"):
            scores(model, tmp_path / "kept.json", **change)


def test_a_fronts_digest_ignores_the_backend_alone(model, tmp_path):
    def digest_with(name, change):
        copy = shutil.copytree(model, tmp_path / name)
        saved = json.loads((copy / "model.json").read_text())
        saved["verifier"] |= change
        (copy / "model.json").write_text(json.dumps(saved))
        return front_digest(Path(__file__), Builtin.__module__, str(copy))

    assert (
        digest_with("a", {}) == digest_with("b", {"backend": 1}) != digest_with("c", {"usual": 1})
    )
