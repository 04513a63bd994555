import json

import polars as pl
import pytest
from samples import write, write_files
from workflows import jobs, new_project, snakemake

from avgraph.base import extras
from avgraph.base.errors import AvgraphError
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
    assert value["verifier", None] > 0.7
    assert value["verifier", "siamese"] == pytest.approx(
        value["verifier", None] - value["siamese", None]
    )
    assert (estimates["low"] < estimates["high"]).all()
    answers = pl.read_parquet(results / "comparison/answers.parquet")
    assert answers.group_by("doc_a", "doc_b").len()["len"].unique().to_list() == [len(methods)]


def test_a_missing_extra_names_its_command_and_stops_only_its_target(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    check_extras(Settings(), ["model", "all"])
    with pytest.raises(AvgraphError, match=r'pip install "\.\[attribution\]"'):
        check_extras(Settings(), ["attribution"])
