"""A hostile machine gets one line, and no traceback."""

import os
import subprocess
import sys

import pytest
from samples import write, write_files


@pytest.fixture
def shell(tmp_path):
    write_files(tmp_path, {"a.txt": write(0), "b.txt": write(1)})

    def run(script):
        define = f'avgraph() {{ "{sys.executable}" -m avgraph "$@"; }}; '
        command = ["bash", "-c", define + script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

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
