"""A command replaces its own earlier output, and nothing else."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import polars as pl
import pytest
from matplotlib.figure import Figure
from samples import documents, pdf_file, write, write_files, write_pan

import avgraph
from avgraph.base.shards import Shard
from avgraph.benchmark.answer_files import Answer, AnswerFolder

SCREEN = "screen --known old --questioned new --model model"


def plot(form):
    data = io.BytesIO()
    Figure(figsize=(1, 1)).savefig(data, format=form, dpi=300)
    return data.getvalue()


def table():
    data = io.BytesIO()
    pl.DataFrame({"doc_id": ["a"], "vector": [[1.0]], "origin": ["b"]}).write_parquet(data)
    return data.getvalue()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def desk(tmp_path, monkeypatch, model):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model").symlink_to(model)
    files = {f"old/{a}/{n}.txt": write(a, n) for a in range(2) for n in range(2)}
    files |= {f"new/{a}/e.txt": write(a, 9) for a in range(2)}
    files |= {"q.txt": write(0, 8), "parts/problem-1.txt": "One.\nTwo.\n"}
    files |= {"pan/E1/known01.txt": write(0), "pan/E1/unknown.txt": write(0)}
    files |= {"pan/truth.txt": "E1 Y\n", "answers.jsonl": '{"id": "E1", "value": 1}\n'}
    return write_files(tmp_path, files)


@pytest.mark.parametrize(
    "command",
    [
        "verify --html old/0/0.txt old/0/1.txt q.txt",
        "attribute --candidates old --html new/0/e.txt new/1/e.txt",
        "segment q.txt --html thesis.docx",
        "cluster old --html page",
        f"{SCREEN} --html q.txt",
        f"{SCREEN} -o q.txt",
        "embed old -o vectors.csv",
        "graph q.txt -o graph.txt",
    ],
)
def test_a_suffix_must_fit_the_format(desk, cli, command):
    before = contents(desk)
    assert "must end in" in cli(*command.split(), status=1).err
    assert contents(desk) == before


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("verify --html a.html old/0 q.txt", "a.html", "<html><p>My own page"),
        (f"{SCREEN} -o grades.csv", "grades.csv", "author,file,grade\nA,a.txt,1\n"),
        (f"{SCREEN} -o t.parquet", "t.parquet", "no table at all"),
        ("embed old -o t.parquet", "t.parquet", table()),
        ("graph q.txt -o thesis.pdf", "thesis.pdf", pdf_file("My thesis")),
        *((f"graph q.txt -o a.{form}", f"a.{form}", plot(form)) for form in ("png", "pdf", "svg")),
        ("graph q.txt -o a.graphml", "a.graphml", '<graphml><key attr.name="weight"/></graphml>'),
        ("cluster old -o out", "out/map.png", plot("png")),
        ("cluster old -o out", "out/clusters.csv", "file,cluster\nmine.txt,1\n"),
        ("cluster old -o out", "out/clusters.html", "<html>"),
        ("predict -i pan -o out", "out/answers.txt", "My answers to the exam\n"),
        ("predict -i pan -o out", "out/answers.jsonl", '{"id": "1", "value": 1, "by": "me"}\n'),
        ("predict -i pan -o out", "out/warnings.jsonl", '{"level": "high"}\n'),
        ("segment -i parts -o out", "out/solution-problem-1.json", '{"authors": 2}'),
        ("evaluate -i pan -a . -o out", "out/out.json", '{"mine": 1}'),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_strangers_file_is_kept(desk, cli, command, name, content):
    before = contents(write_files(desk, {name: content}))
    assert f"{name} exists" in cli(*command.split(), status=1).err
    assert contents(desk) == before


@pytest.mark.parametrize(
    "command",
    [
        "segment parts/problem-1.txt --html a.htm",
        *(f"{SCREEN} -o t.{form}" for form in ("csv", "tsv", "parquet")),
        *(f"graph parts/problem-1.txt -o a.{form}" for form in ("png", "pdf", "svg", "graphml")),
        "graph q.txt -o a.png",
        "cluster old -o out",
        "predict -i pan -o out",
        "segment -i parts -o out",
        "evaluate -i pan -a . -o out",
    ],
)
def test_a_command_runs_again_onto_its_own_output(desk, cli, command):
    before = contents(desk)
    cli(*command.split())
    first = contents(desk)
    cli(*command.split())
    assert before.keys() < first.keys() == contents(desk).keys()


@pytest.mark.parametrize("name", ["q.txt", "mine.html"])
def test_python_checks_its_page_before_any_work(desk, name):
    before = contents(write_files(desk, {"mine.html": "<html>"}))
    calls = {avgraph.segment: [None], avgraph.cluster: [{}], avgraph.screen: [{}, {}]}
    for function, arguments in calls.items():
        with pytest.raises(avgraph.AvgraphError, match=name):
            function(*arguments, html=name)
    assert contents(desk) == before


def test_shards_in_one_folder_add_up_to_the_whole(tmp_path, model, cli):
    rows = documents(4, 2, first_author=100)
    write_pan(tmp_path / "in", [*pairwise(rows), (rows[0], rows[0])])
    command = "predict", "-i", tmp_path / "in", "--model", model, "-o"
    cli(*command, tmp_path / "whole")
    for number in (2, 0, 0, 1):
        cli(*command, tmp_path / "parts", "--shard", f"{number}-of-3")
    for name in ("answers.jsonl", "warnings.jsonl"):
        assert (tmp_path / "parts" / name).read_text() == (tmp_path / "whole" / name).read_text()
    scored = cli("evaluate", "-i", tmp_path / "in", "-a", tmp_path / "parts", "-o", tmp_path)
    assert "No answer" not in scored.err

    other_run = cli(*command, tmp_path / "parts", "--shard", "1-of-3", "--keep-all")
    assert "1 of 3 shards" in other_run.err
    assert pl.read_ndjson(tmp_path / "parts/answers.jsonl")["id"].to_list() == ["p1", "p4", "p7"]


def test_a_job_that_ends_while_another_is_joining_is_not_lost(tmp_path, monkeypatch):
    folder, write_files_of = AnswerFolder(tmp_path, False), AnswerFolder.write

    def overtaken(self, answers):
        monkeypatch.undo()
        folder.add([Answer("b", 0.5, [], [])], Shard(1, 2), "run")
        write_files_of(self, answers)

    monkeypatch.setattr(AnswerFolder, "write", overtaken)
    folder.add([Answer("a", 0.5, [], [])], Shard(0, 2), "run")
    assert pl.read_ndjson(tmp_path / "answers.jsonl")["id"].to_list() == ["a", "b"]


def test_many_jobs_at_once(tmp_path):
    def job(number):
        AnswerFolder(tmp_path, True).add([Answer(str(number), 0.5, [], [])], Shard(number, 12), "r")

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(job, range(12)))
    lines = (tmp_path / "answers.jsonl").read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == list(map(str, range(12)))
