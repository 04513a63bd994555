import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import time
from importlib.metadata import version

import polars as pl
import pytest
from samples import documents, write, write_files, write_jsonl
from sklearn.metrics import roc_auc_score
from workflows import SNAKEMAKE, TINY, blocks, configure, jobs, new_project, snakemake

from avgraph.corpus.frames import with_sides
from avgraph.evidence.measures import pan_measures

REDRAW = dict.fromkeys(["score_runs", "gather_runs", "read_out_best_cells", "contrast_cells"], 1)
REDRAW |= {"report_verification": 1, "join_report": 1}
RUN = "results/runs/short-LEConv-L2-pool2-class2/seed0"
METRICS = "results/metrics.parquet"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = new_project(tmp_path_factory.mktemp("project"))
    write_files(folder, {"results/model/notes.txt": "Mine", "results/tables/mine.csv": "a,b"})
    snakemake(folder)
    return folder


@pytest.fixture
def project(finished, tmp_path):
    """A finished run, copied as `cp -r` would: with new times, and without `.snakemake/`."""
    without = shutil.ignore_patterns(".snakemake")
    return shutil.copytree(finished, tmp_path / "copy", ignore=without, copy_function=shutil.copy)


def stamp(file):
    return file.stat().st_mtime_ns, file.read_bytes()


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
    assert (results / "model/notes.txt").read_text() == "Mine"
    assert (results / "tables/mine.csv").read_text() == "a,b"
    record = json.loads((results / "provenance/split_pairs.json").read_text())
    assert record["settings"]["max_pairs"]["train"] == 2048
    (finished / TINY["corpus"]).touch()
    before = {file: stamp(file) for file in results.rglob("*.*") if file.is_file()}
    assert jobs(finished) == {}
    assert {file: stamp(file) for file in before} == before


def test_the_report_in_a_browser(finished, browser):
    page = browser.new_page()
    page.goto((finished / "results/report.html").as_uri())
    assert page.locator("h2").all_inner_texts() == ["Corpus", "Verification"]
    assert page.locator("table").count() == 6
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 7
    assert page.locator("table:visible").count() == 2
    score = pl.read_csv(finished / "results/tables/table4.csv")["Score"][0]
    assert "60 texts by 10 authors" in page.locator("nav").inner_text()
    page.get_by_role("link", name="Table 2").click()
    unfolded = page.locator("details table:visible").inner_text()
    assert re.search(rf"{score:.2f}†? \(60.01\)", unfolded)
    links = "[...document.links].map(link => document.querySelectorAll(link.hash).length)"
    assert set(page.evaluate(links)) == {1}
    assert '"learning_rate": 0.001' in page.locator("pre").last.text_content()


def test_the_tables_of_all_runs_agree_with_the_run_and_the_recipes_work(finished, monkeypatch):
    monkeypatch.chdir(finished)
    own, every = (pl.read_parquet(f"{folder}/predictions.parquet") for folder in (RUN, "results"))
    assert every.select(own.columns).equals(own)
    assert (every["same"] == (every["author_a"] == every["author_b"])).all()
    validation = every.filter(split="validation")
    auc = roc_auc_score(validation["same"], validation["probability"])
    kept = pl.read_parquet("results/losses.parquet").filter("kept")
    assert kept["validation_auc"].item() == pytest.approx(auc)
    scores = pl.read_parquet(METRICS).filter(split="validation", metric="overall")
    tuned = pan_measures(*(validation[name].to_numpy() for name in ("same", "tuned_probability")))
    assert tuned["overall"] == scores["tuned_value"].item() >= scores["value"].item()
    texts = pl.read_parquet("results/attention.parquet").group_by("doc_id").agg(pl.sum("weight"))
    assert texts["weight"].to_numpy() == pytest.approx(1, abs=1e-5)
    assert set(texts["doc_id"]) == {*own["doc_a"], *own["doc_b"]}
    shown = []
    for recipe in blocks("docs/tables.md", "python"):
        exec(recipe, {"print": shown.append})
    assert len(shown) >= 3
    assert all(len(frame) and frame.null_count().sum_horizontal().item() == 0 for frame in shown)


def test_a_copy_another_spelling_and_another_device_change_nothing(project):
    paths = {"corpus": str(project / TINY["corpus"]), "results_dir": str(project / "results")}
    configure(project, device="cpu", **paths)
    assert jobs(project) == {}


def test_a_copy_hides_no_change(project):
    configure(project, training={"epochs": 3})
    assert jobs(project, "--dry-run") == {"train_cell": 1, **REDRAW}
    configure(project, seed=1, split={"seed": 0})
    assert jobs(project, METRICS, "--dry-run") == {"train_cell": 1, "score_runs": 1}
    configure(project)
    assert jobs(project, "--dry-run") == {}


@pytest.mark.slow
def test_a_new_value_is_trained_alone_and_a_dropped_one_is_retired(project):
    before = stamp(project / RUN / "weights.safetensors")
    configure(project, training={"learning_rate": [1e30, 0.001]})
    assert jobs(project) == {"train_cell": 1, **REDRAW}
    assert stamp(project / RUN / "weights.safetensors") == before
    table = (project / "results/tables/table2.md").read_text()
    assert re.search(r"rate=1e\+30 \| –‡ .*\n.*rate=0.001 \| \**\d\d\.\d\d", table)
    configure(project)
    assert jobs(project, METRICS) == {"score_runs": 1}
    assert not (project / "results/tables/table2.md").exists()
    assert not (project / "results/report.html").exists()
    assert "train_cell" not in jobs(project)
    assert [run.parent for run in project.glob("results/runs/*/*")] == [(project / RUN).parent]
    assert len(list(project.glob("results/retired/runs/*1e+30/seed0/*"))) == 4


@pytest.mark.slow
def test_a_new_test_set_is_scored_without_training(project):
    files = [project / RUN / "weights.safetensors", project / "results/model/weights.safetensors"]
    before = list(map(stamp, files))
    write_jsonl(project / "new {1}.jsonl", documents(3, 4, 12, first_author=70))
    configure(project, test_corpus="new {1}.jsonl")
    snakemake(project, METRICS, "model")
    assert list(map(stamp, files)) == before
    tested = pl.read_parquet(project / RUN / "predictions.parquet").filter(split="test")
    authors = with_sides(tested, project / "results/corpus/documents.parquet", "author")
    assert set(authors["author_a"]) == {"author70", "author71", "author72"}
    assert tested["probability"].n_unique() > 1


@pytest.mark.slow
def test_forcing_trains_again_and_one_seed_gives_the_same_numbers(project):
    time, weights = stamp(project / RUN / "weights.safetensors")
    snakemake(project, f"{RUN}/predictions.parquet", "--forcerun", "train_cell")
    assert stamp(project / RUN / "weights.safetensors") > (time, weights)
    assert (project / RUN / "weights.safetensors").read_bytes() == weights


def test_cut_weights_are_trained_again_and_a_deleted_report_is_restored(project):
    report = (project / "results/report.html").read_text()
    (project / "results/report.html").unlink()
    assert jobs(project) == {"join_report": 1}
    assert (project / "results/report.html").read_text() == report
    os.truncate(project / "results/model/weights.safetensors", 100)
    assert "train_verifier" in jobs(project, "model", "--dry-run")


def test_an_edited_table_stops_the_run_and_a_failure_leaves_the_model(project):
    model = (project / "results/model/weights.safetensors").read_bytes()
    (project / "results/tables/table4.tex").write_text("My own layout")
    write_jsonl(project / TINY["corpus"], documents(3, 2, 12))
    printed = snakemake(project, succeeds=False)
    assert "someone has edited: results/tables/table4.tex" in printed
    assert "rule read_corpus" not in printed
    assert "Add authors or texts" in snakemake(project, "model", succeeds=False)
    assert (project / "results/tables/table4.tex").read_text() == "My own layout"
    assert (project / "results/model/weights.safetensors").read_bytes() == model
    assert len(pl.read_parquet(project / "results/corpus/documents.parquet")) == 6
    assert not (project / RUN / "predictions.parquet").exists()


@pytest.mark.slow
def test_a_killed_run_resumes_and_a_half_written_file_is_not_done(project):
    run = project / RUN
    expected = (run / "predictions.parquet").read_bytes()
    shutil.rmtree(run)
    log = project / "results/logs/train_cell/short-LEConv-L2-pool2-class2/seed0.log"
    log.unlink()
    endless = [*SNAKEMAKE, "--config", "training={epochs: 100000, patience: 100000}"]
    running = subprocess.Popen(endless, cwd=project, start_new_session=True)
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


@pytest.mark.slow
def test_the_papers_best_cell_can_be_the_model(project, cli, tmp_path):
    configure(project, model="siamese")
    assert jobs(project, "model") == {"save_best_cell": 1, "model": 1}
    assert (project / "results/model/notes.txt").exists()
    texts = dict(
        pl.read_parquet(project / "results/corpus/documents.parquet")["doc_id", "text"].rows()
    )
    *_, a, b, _, expected = pl.read_parquet(project / RUN / "predictions.parquet").row(0)
    write_files(tmp_path, {"in/1/known01.txt": texts[a], "in/1/unknown.txt": texts[b]})
    cli("predict", "-i", tmp_path / "in", "-o", tmp_path, "--model", project / "results/model")
    assert json.loads((tmp_path / "answers.jsonl").read_text())["value"] == pytest.approx(
        expected, abs=1e-5
    )


@pytest.mark.slow
def test_a_test_corpus_of_one_text_and_authors_with_one_source(tmp_path):
    rows = [row | {"source": row["author"]} for row in documents(7, 4, 12)]
    write_jsonl(tmp_path / "one.jsonl", rows)
    write_jsonl(tmp_path / "test.jsonl", [{"author": "author00", "text": write(0, 99)}])
    settings = {"corpus": "one.jsonl", "test_corpus": "test.jsonl", "model": "siamese"}
    configure(tmp_path, results_dir="other [1]", **settings)
    assert "in the test corpus too: 1 author (author00)" in snakemake(tmp_path)
    assert "| Test | 0 | 0 | 0 | 0 |" in (tmp_path / "other [1]/tables/table1.md").read_text()
    for table in (tmp_path / "other [1]/tables").glob("table*"):
        assert "may lie within one" in table.read_text()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"training": {"epoch": 3}}, "no setting `training.epoch`"),
        ({"corpus": "broken.csv"}, "broken.csv, line 2"),
        ({"results_dir": "mine"}, "avgraph did not write"),
        ({"grid": {"convolutions": ["GCN2Conv"]}}, "GCN2Conv does not fit"),
    ],
)
def test_a_mistake_stops_the_run_with_its_cause(tmp_path, settings, message):
    files = {"broken.csv": "author,text\na,one, two", "mine/report.html": "<p>Mine"}
    write_files(new_project(tmp_path, **settings), files)
    printed = snakemake(tmp_path, succeeds=False)
    assert message in printed
    assert "Traceback" not in printed
    assert "rule tag_texts" not in printed
    assert (tmp_path / "mine/report.html").read_text() == "<p>Mine"
