"""tests/models has a tiny model of each kind and format. Every release must score them alike."""

import json
import random
import shutil
from pathlib import Path

import pytest
from samples import write_files

MODELS = Path(__file__).parent
EXPECTED = json.loads((MODELS / "expected.json").read_text())


def score(cli, model, folder, status=0):
    """Return the model's numbers for the fixed texts or, where it must fail, its message."""
    known, *questioned = EXPECTED["texts"]
    files = {
        f"{n}/{name}.txt": t
        for n, q in enumerate(questioned)
        for name, t in (("known01", known), ("unknown", q))
    }
    write_files(folder / "in", files)
    if model.name.startswith("attribution"):
        printed = cli(
            "attribute", "--model", model, folder / "in/0/unknown.txt", "--json", status=status
        )
        return (
            printed.err
            if status
            else [row["probability"] for row in json.loads(printed.out)[0]["ranking"]]
        )
    printed = cli("predict", "-i", folder / "in", "-o", folder, "--model", model, status=status)
    if status:
        return printed.err
    return [
        json.loads(line)["value"] for line in (folder / "answers.jsonl").read_text().splitlines()
    ]


@pytest.fixture(params=list(EXPECTED["scores"]))
def copy(request, tmp_path):
    return shutil.copytree(MODELS / request.param, tmp_path / request.param)


def edit(path, change):
    path.write_text(json.dumps(json.loads(path.read_text()) | change))


def test_an_old_model_scores_as_it_did(copy, cli, tmp_path):
    assert score(cli, copy, tmp_path) == pytest.approx(EXPECTED["scores"][copy.name], abs=1e-5)
    assert {path.suffix for path in copy.rglob("*.*")} == {".json", ".safetensors"}


def test_an_edited_model_is_named_as_damage(model, cli, tmp_path):
    copy = shutil.copytree(model, tmp_path / "verifier")
    verifier = json.loads((copy / "model.json").read_text())["verifier"]
    verifier["backend"]["alone"]["highest"] = 9
    edit(copy / "model.json", {"verifier": verifier})
    assert "does not match its checksum" in score(cli, copy, tmp_path, status=1)


def test_a_newer_format_is_named(copy, cli, tmp_path):
    edit(copy / "model.json", {"format": 99})
    assert "Install a newer avgraph" in score(cli, copy, tmp_path, status=1)


@pytest.mark.parametrize("name", ["model.json", "weights.safetensors"])
def test_a_cut_off_file_is_named_as_damage(copy, name, cli, tmp_path):
    whole = (copy / name).read_bytes()
    for length in (0, random.Random(0).randrange(len(whole) - 2)):
        (copy / name).write_bytes(whole[:length])
        assert "is damaged" in score(cli, copy, tmp_path, status=1)


@pytest.mark.parametrize(
    "key", ["auto_map", "_attn_implementation_internal", "quantization_config"]
)
def test_an_encoder_that_asks_for_code_is_refused(key, cli, tmp_path):
    model = shutil.copytree(MODELS / "attribution-1", tmp_path / "attribution")
    edit(model / "encoder/config.json", {key: {}})
    assert "could run code" in score(cli, model, tmp_path, status=1)


def test_a_model_of_the_wrong_kind_is_named(cli, tmp_path):
    (text := tmp_path / "a.txt").write_text("Words")
    printed = cli("verify", text, text, "--model", MODELS / "siamese-1", status=1)
    assert "model=siamese" in printed.err


@pytest.mark.parametrize("name", ["siamese-2", "attribution-2"])
def test_another_tagger_is_noticed(name, cli, tmp_path):
    model = shutil.copytree(MODELS / name, tmp_path / name)
    about = json.loads((model / "model.json").read_text())["description"]
    about["language"]["tagger"]["sha256"] = "0" * 64
    edit(model / "model.json", {"description": about})
    assert "The tagger in" in score(cli, model, tmp_path, status=1)


def test_another_parser_is_noticed(cli, tmp_path):
    model = shutil.copytree(MODELS / "attribution-2", tmp_path / "attribution")
    about = json.loads((model / "model.json").read_text())["description"]
    edit(model / "model.json", {"description": about | {"parser_sha256": "0" * 64}})
    assert "The parser" in score(cli, model, tmp_path, status=1)


def test_a_tag_that_is_no_text_is_named_as_damage(cli, tmp_path):
    model = shutil.copytree(MODELS / "attribution-2", tmp_path / "attribution")
    about = json.loads((model / "model.json").read_text())["description"]
    about["inventory"]["tags"][0] = "\ud800"
    edit(model / "model.json", {"description": about})
    assert "is damaged" in score(cli, model, tmp_path, status=1)
