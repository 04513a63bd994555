import json

import polars as pl
import pytest
from safetensors.numpy import load_file
from samples import write, write_files
from workflows import jobs, new_project, snakemake

from avgraph.base import extras
from avgraph.base.errors import AvgraphError
from avgraph.papers.poster.encoder import SentenceEncoder, frozen_vectors
from avgraph.planning.jobs import check_extras
from avgraph.planning.settings import Settings


@pytest.mark.slow
def test_attribution_and_comparison_share_one_report(tmp_path, tiny_encoder, cli):
    attribution = {
        "shards": 2,
        "variants": ["whole"],
        "encoder": {"name": str(tiny_encoder)},
        "tag_model": {"width": 8, "epochs": 1},
        "network": {"tree_width": 8, "width": 8, "epochs": 2},
    }
    methods = ["cosine_delta", "siamese", "verifier"]
    comparison = {"methods": methods, "folds": 2, "pairs": 60, "resamples": 20}
    project = new_project(tmp_path, attribution=attribution, comparison=comparison)
    assert "train_cell" not in jobs(project, "attribution", "comparison")
    assert "Nothing to be done" in snakemake(project, "attribution", "comparison")
    results = project / "results"

    report = (results / "report.html").read_text()
    for part in ("<h2>Comparison</h2>", "<h2>Attribution</h2>", "near-duplicate", "Tippett"):
        assert part in report
    assert "<script>" not in report

    accuracy = pl.read_csv(results / "tables/attribution.csv")["Accuracy"]
    assert len(accuracy) == 4
    assert accuracy[-1] >= 70
    write_files(tmp_path, {"a.txt": write(3, 99), "b.txt": "Hi"})
    files = tmp_path / "a.txt", tmp_path / "b.txt"
    printed = cli("attribute", "--model", results / "attribution/model", *files, "--json")
    assert [answer["author"] for answer in json.loads(printed.out)] == ["author03", None]

    estimates = pl.read_parquet(results / "comparison/estimates.parquet").filter(metric="auc")
    value = {(row[1], row[2]): row[4] for row in estimates.rows()}
    assert value["cosine_delta", None] > 0.7  # a verifier of four authors declines the others
    assert value["verifier", "siamese"] == pytest.approx(
        value["verifier", None] - value["siamese", None]
    )
    assert (estimates["low"] <= estimates["high"]).all()
    answers = pl.read_parquet(results / "comparison/answers.parquet")
    assert answers.group_by("doc_a", "doc_b").len()["len"].unique().to_list() == [len(methods)]


def first_sentence(results):
    words = pl.read_parquet(results / "parses/0-of-1.parquet").filter(sentence=0)
    words = words.filter(doc_id=words["doc_id"][0])
    documents = pl.read_parquet(results / "corpus/documents.parquet")
    text = documents.filter(doc_id=words["doc_id"][0])["text"].item()
    return text[words["start"][0] : words["end"][-1]]


@pytest.mark.slow
def test_an_encoder_is_fine_tuned_once_and_is_the_saved_one(tmp_path, tiny_encoder):
    tuning = {"fine_tune": True, "fine_tune_epochs": 2, "fine_tune_learning_rate": 0.01}
    attribution = {
        "shards": 1,
        "variants": ["whole"],
        "encoder": {"name": str(tiny_encoder), "precision": "bfloat16"},
        "tag_model": {"width": 8, "epochs": 1},
        "network": {"tree_width": 8, "width": 8} | tuning,
    }
    project = new_project(tmp_path, attribution=attribution)
    folder = project / "results/attribution"
    run, model = folder / "fine_tuning", folder / "model"
    write_files(run, {"checkpoint.pt": "Cut short"})
    output = snakemake(project, "attribution")
    assert "checkpoint.pt is damaged" in output  # so nothing clears it away before the job
    assert len(pl.read_parquet(run / "losses.parquet")) == 2
    assert not (run / "checkpoint.pt").exists()
    record = json.loads((run / "settings.json").read_text())
    assert record["encoder"] == attribution["encoder"]
    assert {"seconds", "commit", "versions", "hardware"} < record.keys()

    name = "encoder.layer.0.output.dense.weight"
    trained = load_file(run / "encoder.safetensors")[f"model.{name}"]
    assert (load_file(model / "encoder/model.safetensors")[name] == trained).all()
    assert (load_file(tiny_encoder / "model.safetensors")[name] != trained).any()
    vector = pl.read_parquet(folder / "vectors/0-of-1.parquet")["vector"][0].to_numpy()
    sentence = first_sentence(project / "results")
    tuned, untuned = (
        frozen_vectors(SentenceEncoder(str(source)), [sentence], "float32", "cpu")[0]
        for source in (model / "encoder", tiny_encoder)
    )
    assert abs(vector - tuned).max() < abs(vector - untuned).max() / 3
    assert (model / "encoder/model.safetensors").stat().st_mode & 0o044
    assert "| MCSAN (Wu et al., 2021) | 83.42 |" in (
        project / "results/tables/attribution_published.md"
    ).read_text("utf-8")


def test_a_missing_extra_names_its_command_and_stops_only_its_target(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    check_extras(Settings(), ["model", "all"])
    with pytest.raises(AvgraphError, match=r'pip install "\.\[attribution\]"'):
        check_extras(Settings(), ["attribution"])
