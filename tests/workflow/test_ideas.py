"""The examples of docs/extending.md, and the workflow in shards and in another language."""

import json
import os
import shutil

import polars as pl
import pytest
import workflows
import yaml
from samples import documents, in_greek, write_files, write_jsonl
from workflows import ROOT, TINY, blocks, configure, jobs, new_project, snakemake

from avgraph import Verifier

pytestmark = pytest.mark.slow
PAGE = "docs/extending.md"


def predicted(cli, project, model, run, *options, status=0):
    """Return a saved cell's answer to one of a run's pairs, and the run's own."""
    texts = dict(
        pl.read_parquet(project / "results/corpus/documents.parquet")["doc_id", "text"].rows()
    )
    *_, a, b, _, expected = pl.read_parquet(
        project / f"results/runs/{run}/seed0/predictions.parquet"
    ).row(0)
    write_files(project, {"in/1/known01.txt": texts[a], "in/1/unknown.txt": texts[b]})
    printed = cli(
        "predict", "-i", project / "in", "-o", project, "--model", model, *options, status=status
    )
    if status:
        return printed.err, expected
    return json.loads((project / "answers.jsonl").read_text())["value"], expected


def test_the_examples(tmp_path, tiny_encoder, cli, monkeypatch):
    settings = {"model": "siamese", "attribution": {"shards": 1}}
    for block in blocks(PAGE, "yaml"):
        local = block.replace("sentence-transformers/all-MiniLM-L6-v2", str(tiny_encoder))
        for key, value in yaml.safe_load(local).items():
            settings[key] = settings[key] | value if key in settings else value
    settings["benchmark"] |= {"cases": 40, "resamples": 20}
    rates = settings["training"]["learning_rate"]
    settings["training"]["learning_rate"] = rates[0]
    project = new_project(tmp_path, **settings)
    for code in blocks(PAGE, "python"):
        (project / code.split()[1]).write_text(code)
    write_jsonl(project / "letters.jsonl", documents(16, 3, 8))
    write_jsonl(project / "essays.jsonl", documents(6, 3, 8, first_author=50))

    printed = snakemake(project, "export", "benchmark", "results/metrics.parquet")
    assert "GINConv takes no edge weights" in printed
    metrics = pl.read_parquet(project / "results/metrics.parquet")
    assert metrics["cell"].n_unique() == 4 * 3
    assert metrics.filter(metric="brier", split="test")["value"].n_unique() == 4 * 3
    table = pl.read_csv(project / "results/tables/benchmark.csv")
    assert (table["corpus"].n_unique(), table["method"].n_unique(), table["cllr"].null_count()) == (
        2,
        4,
        0,
    )
    delta = table.filter(method="cosine_delta", corpus="letters", design="plain").row(0, named=True)
    assert delta["auc"] > 0.6
    assert delta["auc low"] < delta["auc"] < delta["auc high"]
    assert table.filter(design="same_subject")["cases"].to_list() == [2 * 40]
    assert (project / "results/figures/benchmark_curves.png").exists()

    cell = settings["export"][1]
    arguments = cli, project, project / "results/exports" / cell, cell
    assert "--convolution my_layers:Heads" in predicted(*arguments, status=1)[0]
    monkeypatch.syspath_prepend(project)
    found, expected = predicted(*arguments, "--convolution", "my_layers:Heads")
    assert found == pytest.approx(expected, abs=1e-5)

    settings["training"]["learning_rate"] = rates[::-1]
    configure(project, **settings)
    assert jobs(project, "results/metrics.parquet", "--dry-run") == {
        "train_cell": 12,
        "score_runs": 1,
    }


def test_another_language_goes_from_splits_to_the_tables_and_the_models(tmp_path, cli):
    project = new_project(tmp_path, language="el", grid={"graphs": ["med"]})
    rows = [row | {"text": in_greek(row["text"])} for row in documents(10, 6, 12)]
    write_jsonl(project / TINY["corpus"], rows)
    assert jobs(project, "all", "export")["learn_classes"] == 1
    nodes = pl.read_parquet(project / "results/graphs/med/nodes.parquet")
    assert in_greek("the") in nodes["word"]
    assert {tag[0] for tag in nodes["tag"]} <= set("FEN$")
    assert (nodes.filter(pl.col("tag").str.starts_with("E"))["word"].str.len_chars() == 3).all()
    assert "F01 to F16" in (project / "results/report.html").read_text()
    best = project / "results/exports/best"
    found, expected = predicted(cli, project, best, "med-LEConv-L2-pool2-class2")
    assert found == pytest.approx(expected, abs=1e-5)
    verifier = Verifier.load(project / "results/model")
    verdicts = [verifier.verify(rows[n]["text"], rows[n + 1]["text"]) for n in range(0, 60, 6)]
    assert {verdict.language for verdict in verdicts} == {"el"}
    assert sum(verdict.log10_lr != 0 for verdict in verdicts) >= 5


def test_a_large_corpus_goes_in_shards_and_only_its_paired_texts_are_tagged(tmp_path, monkeypatch):
    project = new_project(tmp_path, split={"max_pairs": {"train": 8, "validation": 4, "test": 4}})
    write_jsonl(project / TINY["corpus"], documents(10, 6, 900))
    jobs(project, "prepare")
    whole = {
        name: pl.read_parquet(project / "results" / name)
        for name in ("splits/pairs.parquet", "graphs/short/edges.parquet")
    }
    # The same corpus counts as large once the limits are small.
    for name in ("workflow", "profiles", "envs"):
        shutil.copytree(ROOT / name, project / name)
    shutil.copy(ROOT / "Snakefile", project)
    monkeypatch.setattr(workflows, "SNAKEMAKE", workflows.SNAKEMAKE[:3])
    for name, old, new in (("corpus", "100e6", "1e6"), ("graphs", "10_000_000", "1_000_000")):
        rules = project / f"workflow/rules/{name}.smk"
        rules.write_text(rules.read_text().replace(old, new))
    assert (
        jobs(project, "prepare")["tag_texts"]
        == os.path.getsize(project / TINY["corpus"]) // 10**6
        > 1
    )
    pairs, edges = (pl.read_parquet(project / "results" / name) for name in whole)
    paired = pl.col("doc_id").is_in([*pairs["doc_a"], *pairs["doc_b"]])
    assert pairs.equals(whole["splits/pairs.parquet"])
    assert edges.equals(whole["graphs/short/edges.parquet"].filter(paired))
    assert edges["doc_id"].n_unique() < 60
    assert jobs(project, "prepare") == {}
    assert "tag_texts" not in jobs(project, "results/metrics.parquet", "--dry-run")
