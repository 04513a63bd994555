import contextlib
import json
import os
import shutil
import signal
import subprocess
import time
from importlib.metadata import version

import polars as pl
import pytest
from samples import documents, write, write_files, write_jsonl, write_pan
from workflows import SNAKEMAKE, TINY, configure, jobs, new_project, snakemake

REDRAW = {"score_runs": 1, "contrast_cells": 1, "report_verification": 1, "join_report": 1}
REPORT = {"report_verification", "join_report"}
RUN = "results/runs/short-LEConv-L2-pool2-class2/seed0"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = new_project(tmp_path_factory.mktemp("project"))
    snakemake(folder)
    return folder


@pytest.fixture
def project(finished, tmp_path):
    """A finished run. Snakemake records absolute paths, so tests share one and restore it."""
    shutil.copytree(finished, tmp_path / "saved")
    yield finished
    shutil.rmtree(finished)
    shutil.copytree(tmp_path / "saved", finished)


def test_the_outputs_are_there_and_a_second_run_does_nothing(finished):
    results = finished / "results"
    assert len(list(results.glob("tables/table[1-4].*"))) == 12
    assert pl.read_parquet(results / "splits/pairs.parquet").columns == [
        "split",
        "doc_a",
        "doc_b",
        "same",
    ]
    metrics = pl.read_parquet(results / "metrics.parquet").filter(split="test", metric="overall")
    table = pl.read_csv(results / "tables/table2.csv")
    assert table["Type", "Graph", "L=2"].rows() == [
        ("LEConv", "Short", round(100 * metrics["value"].item(), 2)),
        ("Constant answer", "any", 59.44),
    ]
    record = json.loads((finished / RUN / "settings.json").read_text())
    assert record["versions"]["torch"] == version("torch")
    assert record["seconds"] > 0
    assert {"commit", "corpus_digest", "hardware"} < record.keys()
    assert b"/Type3" not in (results / "figures/grid.pdf").read_bytes()
    assert (finished / RUN / "weights.safetensors").stat().st_mode & 0o044
    (finished / TINY["corpus"]).touch()
    assert jobs(finished) == {}


def test_the_report_in_a_browser(finished, browser):
    page = browser.new_page()
    page.goto((finished / "results/report.html").as_uri())
    assert page.locator("h2").all_inner_texts() == ["Corpus", "Verification"]
    assert page.locator("table").count() == 6
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 6
    assert '"learning_rate": 0.001' in page.text_content("pre")


def test_adding_a_cell_trains_it_alone_and_removing_one_only_redraws(project):
    configure(project, grid={"layers": [2, 3]})
    assert jobs(project) == {"train_cell": 1, **REDRAW}
    assert "L=3" in (project / "results/tables/table2.md").read_text()
    configure(project)
    assert jobs(project) == REDRAW
    assert "L=3" not in (project / "results/tables/table2.md").read_text()


def test_the_learning_rate_retags_nothing_and_one_seed_gives_the_same_numbers(project):
    files = [project / RUN / name for name in ("predictions.parquet", "weights.safetensors")]
    before = [file.read_bytes() for file in files]
    for rate, unchanged in ((0.01, False), (0.001, True)):
        configure(project, training={"learning_rate": rate})
        assert jobs(project, "results/metrics.parquet") == {"train_cell": 1, "score_runs": 1}
        assert ([file.read_bytes() for file in files] == before) == unchanged


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("papers/siamese/kernels.py", {"train_cell", *REDRAW}),
        ("papers/siamese/graph_table.py", {"build_graphs", "train_cell", *REDRAW}),
        ("encoders/views.py", {"train_verifier", *REPORT}),
        ("training/settings.py", {"train_verifier", *REPORT}),
        ("papers/poster/settings.py", set()),
        ("benchmark/registry.py", set()),
        ("reporting/report.section.html", REPORT),
        ("cli/main.py", set()),
    ],
)
def test_an_edited_module_reruns_what_depends_on_it(project, module, expected):
    with (project / "src/avgraph" / module).open("a") as file:
        file.write("\n# edited\n")
    assert set(jobs(project, "--dry-run")) == expected


def test_a_model_that_lost_its_weights_is_trained_again(project):
    (project / "results/model/weights.safetensors").unlink()
    assert "train_verifier" in jobs(project, "model", "--dry-run")


def test_a_new_training_seed_keeps_a_split_that_has_its_own(project):
    configure(project, seed=1, split={"seed": 0})
    assert set(jobs(project, "results/metrics.parquet", "--dry-run")) == {
        "train_cell",
        "score_runs",
    }


def test_a_deleted_report_is_restored_alone(project):
    before = (report := project / "results/report.html").read_text()
    report.unlink()
    assert jobs(project) == {"join_report": 1}
    assert report.read_text() == before


def test_an_edited_corpus_is_read_again(project):
    with (project / TINY["corpus"]).open("a") as file:
        file.write(json.dumps({"author": "author01", "text": write(1, 99)}))
    assert set(jobs(project, "prepare")) == {
        "read_corpus",
        "tag_texts",
        "split_pairs",
        "build_graphs",
        "prepare",
    }
    assert len(pl.read_parquet(project / "results/corpus/documents.parquet")) == 61
    assert {"train_cell", "train_verifier"} < set(jobs(project, "--dry-run"))


def test_a_killed_run_resumes_and_a_half_written_file_is_not_done(project):
    run = project / RUN
    expected = (run / "predictions.parquet").read_bytes()
    shutil.rmtree(run)
    log = project / "results/logs/train_cell/short-LEConv-L2-pool2-class2/seed0.log"
    log.unlink()
    endless = [*SNAKEMAKE, "--config", "training={epochs: 100000, patience: 100000}"]
    running = subprocess.Popen(
        [*endless, "--forcerun", "train_cell"], cwd=project, start_new_session=True
    )
    try:
        while running.poll() is None and not (log.exists() and "Epoch" in log.read_text()):
            time.sleep(0.1)
        assert "Another run is writing" in snakemake(
            project, "prepare", "--forceall", succeeds=False
        )
    finally:
        running.kill()  # Snakemake alone: its job must see to itself
        running.wait()
    time.sleep(2)
    stopped_at = log.read_text()
    time.sleep(1)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(running.pid, signal.SIGKILL)
    assert log.read_text() == stopped_at
    names = ("predictions.parquet", "losses.parquet", "settings.json", "weights.safetensors")
    write_files(run, dict.fromkeys(names, expected[:50]))
    assert jobs(project, "results/metrics.parquet") == {"train_cell": 1, "score_runs": 1}
    assert (run / "predictions.parquet").read_bytes() == expected


def test_the_papers_best_cell_can_be_the_model(project, cli, tmp_path):
    configure(project, model="siamese")
    assert jobs(project, "model") == {"save_best_cell": 1, "model": 1}
    texts = dict(
        pl.read_parquet(project / "results/corpus/documents.parquet")["doc_id", "text"].rows()
    )
    *_, a, b, _, expected = pl.read_parquet(project / RUN / "predictions.parquet").row(0)
    write_files(tmp_path, {"in/1/known01.txt": texts[a], "in/1/unknown.txt": texts[b]})
    cli("predict", "-i", tmp_path / "in", "-o", tmp_path, "--model", project / "results/model")
    assert json.loads((tmp_path / "answers.jsonl").read_text())["value"] == pytest.approx(
        expected, abs=1e-5
    )


def test_a_pan_folder_with_a_test_corpus_of_one_text(project):
    rows = documents(6, 4, 12)
    write_pan(project / "pan", list(zip(rows, rows[1:] + rows[:1], strict=True)))
    write_jsonl(project / "test.jsonl", [{"author": "author00", "text": write(0, 99)}])
    configure(
        project, corpus="pan", test_corpus="test.jsonl", results_dir="other [1]", model="siamese"
    )
    assert "shares 1 author" in snakemake(project)
    assert "| Test | 0 | 0 | 0 | 0 |" in (project / "other [1]/tables/table1.md").read_text()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"training": {"epoch": 3}}, "no setting `training.epoch`"),
        ({"corpus": "nowhere"}, "`corpus`: nowhere does not exist"),
        ({"corpus": "results/corpus/documents.parquet"}, "`results_dir` overlap"),
        ({"corpus": 202401}, "Write it as a path"),
        ({"corpus": "broken.csv"}, "broken.csv, line 2"),
    ],
)
def test_a_mistake_stops_the_run_with_its_cause(project, settings, message):
    write_files(project, {"broken.csv": "author,text\na,one, two"})
    configure(project, **settings)
    printed = snakemake(project, succeeds=False)
    assert message in printed
    assert "Traceback" not in printed
    assert "rule train_" not in printed
