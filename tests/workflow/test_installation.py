"""Each distribution does its job outside the checkout, in an environment that borrows nothing."""

import json
import os
import re
import subprocess
import sys
import tomllib

import pandas as pd
import pytest
from samples import documents, pdf_file, word_file, write, write_files, write_jsonl
from served import Server
from workflows import ROOT, TINY, blocks

from avgraph import Verifier

NO_NETWORK = dict.fromkeys(["http_proxy", "https_proxy"], "not a proxy")
# Debian 12's is 3.11.2, the oldest that we support.
SYSTEM_PYTHON = "/usr/bin/python3" if os.path.exists("/etc/debian_version") else sys.executable


def dependencies(project):
    return set(tomllib.loads((project / "pyproject.toml").read_text())["project"]["dependencies"])


def install(package, home, *options, python=sys.executable, constraints=ROOT / "constraints.txt"):
    """Return a function that runs a shell script with only that installation, and no network."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    subprocess.run([python, "-m", "venv", home], env=environment, check=True)
    pip = [home / "bin/pip", "install", "--quiet", "--constraint", constraints]
    subprocess.run([*pip, *options, package], env=environment, check=True)

    def run(script, folder, status=0, **variables):
        path = {"PATH": f"{home / 'bin'}:{os.defpath}"}
        options = {"env": environment | NO_NETWORK | path | variables, "capture_output": True}
        done = subprocess.run(["bash", "-ec", script], cwd=folder, text=True, **options)
        assert done.returncode == status, done.stderr[-4000:]
        return done.stdout + done.stderr * bool(status)

    return run


@pytest.mark.slow
def test_the_whole_package_runs_the_tutorial_and_the_workflow(tmp_path, model):
    run = install(ROOT, tmp_path / "environment", "--no-compile")
    empty_cache = tmp_path / "cache"
    printed = run("".join(blocks("docs/tutorial.md", "sh")), tmp_path, AVGRAPH_CACHE=empty_cache)
    promised = re.findall(
        r"^(?:Inconclusive|\w+ support for).*", "".join(blocks("docs/tutorial.md", "text")), re.M
    )
    assert re.findall(r"^(?:Inconclusive|\w+ support for).*", printed, re.M) == promised
    assert any("support for" in line for line in promised)
    assert "Questioned: " in (tmp_path / "why.html").read_text()
    assert not empty_cache.exists()

    work = write_files(tmp_path / "my work", {f"{n}.txt": write(50, n, 12) for n in range(2)})
    write_jsonl(work / TINY["corpus"], documents(8, 6, 12))
    run("avgraph init", work)
    assert (work / "config.yaml").read_text() == (ROOT / "config.yaml").read_text()
    run("avgraph init", work, status=1)
    (work / "config.yaml").write_text(json.dumps(TINY))
    run("avgraph run", work)  # the fixture `model` has put the tagger in the cache
    assert (work / "results/report.html").exists()
    assert (
        TINY["corpus"]
        in json.loads(run("avgraph verify 0.txt 1.txt --model results/model --json", work))["model"]
    )


def lower_bounds(project, path):
    """Write constraints that hold each dependency at the least version that we allow."""
    bounds = (re.match(r"([\w-]+)[^>]*>=([\d.]+)", line) for line in dependencies(project))
    path.write_text("".join(f"{bound[1]}=={bound[2]}\n" for bound in bounds if bound))
    return path


@pytest.mark.slow
@pytest.mark.parametrize("versions", ["pinned", "lowest"])
def test_the_skinny_package_is_small_and_answers_cases_on_the_systems_python(tmp_path, versions):
    home, constraints = tmp_path / "environment", ROOT / "constraints.txt"
    if versions == "lowest":
        constraints = lower_bounds(ROOT / "skinny", tmp_path / "lowest.txt")
    options = {"python": SYSTEM_PYTHON, "constraints": constraints}
    run = install(ROOT / "skinny", home, "--only-binary=:all:", **options)
    assert sum(file.lstat().st_size for file in home.rglob("*")) < 400e6
    assert not re.search("torch|snakemake|nltk", run("pip list", tmp_path))
    known = {
        "a/1.docx": word_file(write(0)),
        "a/2.pdf": pdf_file(write(0, 1)),
        "a/3.md": write(0, 2),
        "b/1.txt": f"Café. {write(1)}".encode("cp1252"),
        "b/2.tex": write(1, 1),
        "b/3.rtf": f"{{\\rtf1 {write(1, 2)}}}",
    }
    write_files(tmp_path / "known", known)
    write_files(
        tmp_path / "in",
        {"1/known1.txt": write(0), "1/unknown.txt": write(0, 9), "truth.txt": "1 Y"},
    )
    table = pd.DataFrame(documents(3, 2))
    table.to_excel(tmp_path / "table.xlsx")
    table.to_parquet(tmp_path / "table.parquet")
    script = """
        avgraph --help
        avgraph verify --help
        avgraph verify known/a in/1/unknown.txt --html why.html
        avgraph attribute --candidates known in/1/unknown.txt
        avgraph attribute --candidates table.xlsx in/1/unknown.txt
        avgraph cluster table.parquet -o groups
        avgraph embed known -o vectors.parquet
        avgraph predict -i in -o out
        avgraph evaluate -i in -a out -o out
    """
    assert "built-in English model" in run(script, tmp_path, AVGRAPH_CACHE=tmp_path / "cache")
    assert len(pd.read_parquet(tmp_path / "vectors.parquet")) == len(known)
    answer = json.loads(run("avgraph verify in/1/known1.txt in/1/unknown.txt --json", tmp_path))
    here = Verifier.builtin().verify(write(0), write(0, 9))
    assert answer["log10_lr"] == pytest.approx(here.log10_lr, abs=1e-3)
    own = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with Server(tmp_path, [home / "bin/avgraph"], own) as server:
        example = server.settled(server.post("/example/verify"))
        assert "The verbal scale" in server.ask(example).text
        assert server.get("/static/app.js").status == 200
    for command in ("run", "graph in/1/unknown.txt"):
        refusal = run(f"avgraph {command}", tmp_path, 1, AVGRAPH_CACHE=tmp_path / "cache")
        assert "avgraph-skinny leaves out" in refusal


def test_the_skinny_package_asks_for_the_same_versions():
    assert dependencies(ROOT / "skinny") < dependencies(ROOT)
