import os
import subprocess
import sys

import pytest
from samples import write_files

from avgraph.base.files import replacing, write_text


def test_a_replaced_file_keeps_its_mode(tmp_path):
    (tmp_path / "page.html").touch(0o600)
    write_text(tmp_path / "page.html", "New")
    assert (tmp_path / "page.html").stat().st_mode & 0o777 == 0o600


def test_a_folder_keeps_what_is_not_replaced_and_a_failure_changes_nothing(tmp_path):
    model = write_files(tmp_path / "model", {"weights": "old", "notes": "mine"})

    def save(weights):
        with replacing(model) as scratch:
            write_files(scratch, {"weights": "half"})
            write_files(scratch, {"weights": weights})

    with pytest.raises(TypeError):
        save(None)
    assert (model / "weights").read_text() == "old"
    save("new")
    assert {file.name: file.read_text() for file in model.iterdir()} == {
        "weights": "new",
        "notes": "mine",
    }
    assert os.listdir(tmp_path) == ["model"]


def test_what_a_killed_process_left_goes_with_a_later_write(tmp_path):
    program = (
        "import os, pathlib\nfrom avgraph.base.files import replacing\n"
        "with replacing(pathlib.Path('a.txt')): os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path)
    (left,) = tmp_path.iterdir()
    os.utime(left, (0, 0))
    write_text(tmp_path / "a.txt", "Whole")
    assert os.listdir(tmp_path) == ["a.txt"]


def test_two_writers_of_one_file_do_not_take_each_others_scratch(tmp_path):
    with replacing(tmp_path / "answers") as slow:
        slow.write_text("slow")
        with replacing(tmp_path / "answers") as quick:
            quick.write_text("quick")
    assert (tmp_path / "answers").read_text() == "slow"
