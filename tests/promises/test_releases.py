"""What each release stored. The folder named for its commit was recorded from it: never edit it."""

import json
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest
import yaml
from samples import documents, in_greek, write, write_files, write_jsonl, write_pan
from workflows import jobs, snakemake

import avgraph
from avgraph.planning.config_files import read_config
from avgraph.planning.ledger import Ledger
from avgraph.planning.migration import adopt_earlier_results
from avgraph.planning.settings import Settings

HERE = Path(__file__).parent
MODELS = HERE.parent / "models"
RELEASES = ["2d5ff25", "dbee14a"]
SCORES = {release: json.loads((HERE / release / "scores.json").read_text()) for release in RELEASES}


def stored(kind):
    return [(release, name) for release in RELEASES for name in SCORES[release].get(kind, ())]


def model_folder(release, name):
    return HERE / release / name if "/" in name else MODELS / name


def texts_for(release, name):
    texts = SCORES[release]["texts"]
    return list(map(in_greek, texts)) if name.endswith("/el") else texts


def leaves(section, prefix=""):
    found = {}
    for key, value in section.items():
        found |= leaves(value, f"{key}.") if isinstance(value, dict) else {key: value}
    return {prefix + key: value for key, value in found.items()}


@pytest.mark.parametrize(
    "file", sorted(HERE.glob("*/configs/*")), ids=lambda file: f"{file.parts[-3]}-{file.stem}"
)
def test_a_config_keeps_its_values(file):
    read = leaves(Settings.parse(read_config(file)).model_dump(mode="json"))
    for key, value in leaves(yaml.safe_load(file.read_text())).items():
        if key.startswith("reduced_labels"):
            assert len(read[key]) == (38 if value == "all" else len(value))
        elif key.startswith("corpora"):
            assert read[f"{key}.corpus"] == value
        elif key != "grid.share_process":
            assert read[key] == value, key


@pytest.mark.parametrize(("release", "name"), stored("verification"))
def test_a_stored_model_scores_as_it_did_unless_it_declines(release, name, tmp_path, cli):
    texts = texts_for(release, name)
    for number, (known, questioned) in enumerate(SCORES[release]["cases"]):
        files = {f"known{place}.txt": texts[place] for place in known}
        write_files(tmp_path / "in" / str(number), files | {"unknown.txt": texts[questioned]})
    language = ["--language", name[-2:]] if "languages" in name else []
    model = model_folder(release, name)
    cli("predict", "-i", tmp_path / "in", "-o", tmp_path, "--model", model, *language)
    found = pl.read_ndjson(tmp_path / "answers.jsonl")["value"]
    for value, expected in zip(found, SCORES[release]["verification"][name], strict=True):
        assert (value - 0.5) * (expected["probability"] - 0.5) >= 0
        had_cautions = language or (release == "2d5ff25" and "siamese" not in name)
        may_decline = had_cautions or expected.get("verdict") in ("inconclusive", "too short")
        if value != 0.5 or not may_decline:
            near = 0.2 if had_cautions else 1e-5
            assert value == pytest.approx(expected["probability"], abs=near)


@pytest.mark.parametrize(("release", "name"), stored("vectors"))
def test_a_stored_model_gives_the_same_vectors(release, name):
    language = name[-2:] if "languages" in name else None
    encoder = avgraph.StyleEncoder(model_folder(release, name), language)
    vectors = encoder.fit_transform(texts_for(release, name))
    assert vectors @ vectors.T == pytest.approx(
        np.array(SCORES[release]["vectors"][name]), abs=1e-5
    )


@pytest.mark.parametrize(("release", "name"), stored("attribution"))
def test_a_stored_model_attributes_as_it_did(release, name, tmp_path, cli):
    write_files(tmp_path, {f"{n}.txt": text for n, text in enumerate(SCORES[release]["texts"])})
    printed = cli("attribute", "--model", model_folder(release, name), tmp_path, "--json").out
    stored = SCORES[release]["attribution"][name]
    for answer, expected in zip(json.loads(printed), stored, strict=True):
        found = {row["author"]: row["probability"] for row in answer["ranking"]}
        assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("release", RELEASES)
def test_a_stored_documents_table_is_a_corpus(release, cli, tmp_path):
    write_files(tmp_path, {"q.txt": write(3, 99)})
    table = HERE / release / "results/corpus/documents.parquet"
    printed = cli("attribute", "--candidates", table, tmp_path / "q.txt", "--json").out
    assert json.loads(printed)[0]["ranking"][0]["author"] == "author03"


@pytest.mark.parametrize("release", RELEASES)
def test_stored_results_are_recognised_and_a_users_files_among_them_are_not(release, tmp_path):
    results = shutil.copytree(HERE / release / "results", tmp_path / "results")
    ours = {path.relative_to(results).as_posix() for path in results.rglob("[!.]*.*")}
    write_files(results, {"model/notes.txt": "", "tables/mine.csv": "", "report.html": "<p>Mine"})
    adopt_earlier_results(Ledger(results))
    adopted = {path for record in Ledger(results).records.values() for path in record.outputs}
    assert adopted == {path for path in ours if (results / path).is_file()}


@pytest.mark.slow
def test_every_target_carries_on_in_the_latest_results_and_writes_the_same_files(tmp_path):
    record = HERE / RELEASES[-1]
    rows = documents(8, 5, 6)
    write_pan(tmp_path / "pan", list(zip(rows, rows[1:] + rows[:1], strict=True)))
    for code, first in (("el", 0), ("nl", 20)):
        rows = [r | {"source": f"book{n}"} for n, r in enumerate(documents(8, 4, 12, first))]
        spelt = [r | {"text": in_greek(r["text"])} for r in rows] if code == "el" else rows
        write_jsonl(tmp_path / f"{code}.jsonl", spelt)
    shutil.copytree(MODELS / "attribution-1/encoder", tmp_path / "encoder")
    shutil.copy(record / "configs/results.yaml", tmp_path / "config.yaml")
    results = shutil.copytree(record / "results", tmp_path / "results")

    targets = ["all", "export", "benchmark", "comparison", "attribution", "languages"]
    assert "an earlier avgraph wrote" in snakemake(tmp_path, *targets)
    assert jobs(tmp_path, *targets) == {}
    for then in (record / "results").rglob("[!.]*.*"):
        now = results / then.relative_to(record / "results")
        if "trials" not in then.parts:
            assert now.exists(), now
            if then.suffix == ".parquet":
                assert set(pq.read_schema(then)) <= set(pq.read_schema(now)), now
        if then.suffix == ".parquet" and now.parts[len(results.parts)] in ("corpus", "graphs"):
            expected = pl.read_parquet(then)
            assert pl.read_parquet(now, columns=expected.columns).equals(expected), now
    report = (results / "report.html").read_text()
    for title in ("Corpus", "Verification", "Comparison", "Benchmark", "Attribution"):
        assert f"<h2>{title}</h2>" in report
