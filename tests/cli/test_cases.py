import errno
import hashlib
import json
import socket
import subprocess
import sys
from datetime import date
from itertools import pairwise
from pathlib import Path

import matplotlib
import pytest
from samples import documents, pdf_file, word_file, write, write_files, write_pan

from avgraph import Verifier

KNOWN = [write(100, number) for number in range(3)]
ODD = ' “‘Cafe\u0301,’” ""she"" wrote: <script>document.title = "owned"</script> $PUNCT =1+1 &amp;'


@pytest.fixture
def case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    known = {
        "known/a.txt": KNOWN[0],
        "known/b.docx": word_file(KNOWN[1]),
        "known/c.pdf": pdf_file(KNOWN[2]),
    }
    return write_files(tmp_path, known | {"<b>q.txt": write(100, 9) + ODD})


def test_verify_is_the_python_interface_and_needs_no_network(case, model, cli, monkeypatch):
    monkeypatch.delattr(socket.socket, "__init__")
    monkeypatch.setattr(socket, "getaddrinfo", None)
    answer = json.loads(cli("verify", "known", "<b>q.txt", "--model", model, "--json").out)
    verdict = Verifier.load(model).verify(KNOWN, write(100, 9) + ODD)
    assert {key: answer[key] for key in vars(verdict)} == vars(verdict)
    assert answer["probability"] == pytest.approx(1 / (1 + 10 ** -answer["log10_lr"]))
    printed = " ".join(cli("verify", "known", "<b>q.txt", "--model", model).out.split())
    for part in (
        "Likelihood ratio",
        "even prior odds",
        "made-up",
        "of strangers the same author",
        "not proof",
    ):
        assert part in printed


def test_a_questioned_file_in_the_known_folder_is_not_its_own_evidence(case, model, cli):
    answer = json.loads(cli("verify", "known", "known/a.txt", "--model", model, "--json").out)
    assert answer["log10_lr"] == Verifier.load(model).verify(KNOWN[1:], KNOWN[0]).log10_lr
    assert "known/a.txt" in answer["warnings"][-1]


def test_the_page_in_a_browser(case, model, cli, look):
    before = dict(matplotlib.rcParams)
    cli("verify", "known", "<b>q.txt", "--model", model, "--html", "new/why.html")
    assert dict(matplotlib.rcParams) == before
    page = look(case / "new/why.html")
    texts = page.locator(".text").all_text_contents()
    assert (texts[0], texts[-1]) == (KNOWN[0], write(100, 9) + ODD)
    assert page.locator(".text .for").count() > 10
    assert page.locator(".habits tr").count() > 5
    assert page.locator("img").count() == 2
    body = page.inner_text("body")
    for part in (date.today().isoformat(), "does not show", "disguise", "Grammar alone", "0 of 3"):
        assert part in body
    assert "Questioned: <b>q.txt" in body
    assert hashlib.sha256((case / "known/c.pdf").read_bytes()).hexdigest() in body
    assert page.pdf().startswith(b"%PDF")


def test_a_page_among_the_texts_is_not_read_as_one(case, model, cli):
    arguments = (
        "verify",
        "known",
        "<b>q.txt",
        "--model",
        model,
        "--json",
        "--html",
        "known/why.html",
    )
    first, second = (json.loads(cli(*arguments).out)["log10_lr"] for _ in range(2))
    assert first == second


def test_a_link_to_itself_gets_one_line(case, cli):
    (case / "known/loop.txt").symlink_to("loop.txt")
    assert "loop.txt is not a file" in cli("verify", "known", "<b>q.txt", status=1).err


def test_a_page_for_a_case_without_an_answer(model):
    assert "Too short" in Verifier.load(model).explain(KNOWN, "Hi")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "known/a.txt"], "at least one known text"),
        (["verify", "known", "missing.txt"], "missing.txt is not a file"),
        (["verify", "known/a.txt", "known"], "one text is needed"),
        (["verify", "known", "<b>q.txt", "--model", "nowhere"], "`avgraph run model`"),
        (["verify", "known", "<b>q.txt", "--html", "known/../known/a.txt"], "is also an input"),
        (["graph", "known/c.pdf", "-o", "known/c.pdf"], "is also an input"),
        (["graph", "known/a.txt", "-o", "known/a.txt/graph.png"], "known/a.txt"),
        (["graph", "known/a.txt", "-o", "graph.bmp"], "must end in"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(case, cli, arguments, message):
    before = {path: path.read_bytes() for path in case.rglob("*.*")}
    (line,) = cli(*arguments, status=1).err.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in case.rglob("*.*")} == before


def test_a_full_disk_gets_one_line_and_spares_the_old_file(case, cli, monkeypatch):
    def fill_up(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    cli("graph", "known/c.pdf", "-o", "out/graph.png")
    old = (case / "out/graph.png").read_bytes()
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    printed = cli("graph", "known/a.txt", "-o", "out/graph.png", status=1)
    assert printed.err == "Error: out/graph.png: No space left on device\n"
    assert [path.read_bytes() for path in (case / "out").iterdir()] == [old]


def test_predict_reads_both_of_pans_layouts(tmp_path, model, cli):
    a, b, c, _ = documents(2, 2, first_author=100)
    write_pan(tmp_path / "new", [(a, b), (a, c), (a, a | {"text": "Hi"})])
    (tmp_path / "new/truth.jsonl").write_text("never read")
    write_files(tmp_path / "old", {"E1/known01.txt": a["text"], "E1/unknown.txt": b["text"]})
    answers = {}
    for name in ("new", "old"):
        cli("predict", "-i", tmp_path / name, "-o", tmp_path / name / "out", "--model", model)
        lines = (tmp_path / name / "out/answers.jsonl").read_text().splitlines()
        answers |= {row["id"]: row["value"] for row in map(json.loads, lines)}
    assert answers["E1"] == answers["p0"] > answers["p2"] == 0.5 > answers["p1"]
    assert (tmp_path / "old/out/answers.txt").read_text() == f"E1 {answers['E1']:.6f}\n"


def test_workers_and_shards_give_the_answers_of_one_process(tmp_path, model, cli):
    write_pan(tmp_path / "in", list(pairwise(documents(40, 3, 100, first_author=100))))
    command = ["predict", "-i", tmp_path / "in", "--model", model, "-o"]
    subprocess.run([sys.executable, "-m", "avgraph", *command, tmp_path / "all"], check=True)
    cli(*command, tmp_path / "part", "--shard", "2-of-9")
    whole, part = (
        (tmp_path / n / "answers.jsonl").read_text().splitlines() for n in ("all", "part")
    )
    assert (len(whole), part) == (119, whole[2::9])


@pytest.mark.parametrize(("module", "heavy"), [("cli.main", "numpy"), ("api", "scipy")])
def test_help_and_verify_import_nothing_heavy(module, heavy):
    code = f"import sys, avgraph.{module}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert f"avgraph.{module}" in loaded
    assert not loaded & {heavy, "torch", "nltk", "matplotlib", "snakemake"}
