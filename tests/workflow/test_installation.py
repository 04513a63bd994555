"""The installed package does the main job outside the checkout."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from samples import documents, write, write_files, write_jsonl
from workflows import ROOT, TINY


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_init_run_and_verify(tmp_path, source):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    # The new environment borrows the dependencies, which would take minutes to install again.
    home = tmp_path / "environment"
    venv.create(home)
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip, offline = [home / "bin/python", "-m", "pip"], ["--no-deps", "--no-build-isolation"]
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    (package,) = tmp_path.glob("*.whl") if source == "wheel" else [f"git+{ROOT.as_uri()}"]
    run(*pip, "install", *offline, "--ignore-installed", package, cwd=tmp_path)
    assert (packages / "avgraph/_workflow/Snakefile").exists()

    work, avgraph = tmp_path / "my work", home / "bin/avgraph"
    write_files(work, {"a.txt": write(50, 0, 12), "b.txt": write(50, 1, 12)})
    write_jsonl(work / TINY["corpus"], documents(8, 6, 12))
    run(avgraph, "init", cwd=work)
    assert (work / "config.yaml").read_text() == (ROOT / "config.yaml").read_text()
    assert subprocess.run([avgraph, "init"], cwd=work, capture_output=True).returncode == 1
    (work / "config.yaml").write_text(json.dumps(TINY))
    run(avgraph, "run", *(["model"] if source == "git" else []), cwd=work)
    assert (work / "results/report.html").exists() == (source == "wheel")
    answer = json.loads(
        run(avgraph, "verify", "a.txt", "b.txt", "--json", "--html", "why.html", cwd=work)
    )
    assert TINY["corpus"] in answer["model"]
    assert answer["model"].split(" (")[0] in (work / "why.html").read_text()
