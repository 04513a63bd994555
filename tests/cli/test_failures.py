"""A failure of the machine gets one line, and no traceback."""

import os
import signal
import subprocess
import sys

import pytest
from samples import write, write_files


def _heed_ctrl_c():
    """Tests that run as a background job would pass on that it is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def shell(tmp_path):
    write_files(tmp_path, {"a.txt": write(0), "b.txt": write(1)})

    def run(script):
        define = f'avgraph() {{ "{sys.executable}" -m avgraph "$@"; }}; '
        command = ["bash", "-c", define + script]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=_heed_ctrl_c
        )

    return run


def test_embed_on_a_full_disk_keeps_the_earlier_file(shell, tmp_path):
    (tmp_path / "out").mkdir()
    assert shell("avgraph embed a.txt -o out/v.parquet").returncode == 0
    earlier = (tmp_path / "out/v.parquet").read_bytes()
    done = shell("ulimit -f 8; avgraph embed b.txt -o out/v.parquet")
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1] == "Error: out/v.parquet: File too large"
    assert "panic" not in done.stderr
    assert os.listdir(tmp_path / "out") == ["v.parquet"]
    assert (tmp_path / "out/v.parquet").read_bytes() == earlier


def test_a_closed_output_stops_nothing(shell, tmp_path):
    done = shell("avgraph embed a.txt -o v.parquet >&- 2>&- && avgraph text a.txt >&-")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)
    assert (tmp_path / "v.parquet").read_bytes().endswith(b"PAR1")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_an_output_that_is_full_gets_one_line(shell):
    done = shell("unset PYTHONUNBUFFERED; avgraph --version >/dev/full")
    assert (done.returncode, done.stderr) == (1, "Error: No space left on device\n")


@pytest.mark.parametrize("library", ["typer", "numpy"])
def test_ctrl_c_in_an_import_is_quiet_whatever_the_library_makes_of_it(shell, tmp_path, library):
    interrupted = (
        "import signal\n"
        "try: signal.raise_signal(signal.SIGINT)\n"
        "except KeyboardInterrupt: pass\n"
        "raise ImportError('half imported')"
    )
    write_files(tmp_path, {f"{library}.py": interrupted})
    done = shell("avgraph verify a.txt b.txt")
    assert (done.returncode, done.stderr) == (130, "")


def test_a_case_needs_no_home_and_the_workflow_says_what_it_needs(shell):
    home = "HOME=$PWD/a.txt XDG_CACHE_HOME= XDG_CONFIG_HOME= AVGRAPH_CACHE="
    assert shell(f"{home} avgraph verify a.txt b.txt --html why.html").returncode == 0
    assert shell(f"{home} avgraph run").stderr.startswith("Error: Snakemake cannot write its cache")
