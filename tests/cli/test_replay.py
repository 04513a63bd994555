import hashlib
import json
import shutil
from pathlib import Path

import pytest
from samples import real, write_files, write_jsonl

from avgraph import __version__
from avgraph.models.builtin import FOLDERS

CASES = [
    "verify old/0 new/0/e.txt --reference others.jsonl",
    "attribute --candidates old new/0/e.txt new/1",
    "screen --known old --questioned new --alias 1=One -o new/class.csv",
    "segment long.txt",
    "cluster old -o tables",
    "cluster others.jsonl",
    "validate others.jsonl --known-texts 1",
]


@pytest.fixture
def case(tmp_path, monkeypatch):
    folder = tmp_path / "case"
    write_files(folder, {f"old/{a}/{n}.txt": real(a, n) for a in range(3) for n in range(2)})
    write_files(folder, {f"new/{a}/e.txt": real(a, 3) for a in range(3)})
    write_files(folder, {"long.txt": f"{real(0)}\n\n{real(15)}"})
    others = [{"author": str(a), "text": real(a, n)} for a in range(8, 16) for n in range(2)]
    write_jsonl(folder / "others.jsonl", others)
    monkeypatch.chdir(folder)
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(path, change):
    record = json.loads(Path(path).read_text())
    change(record)
    Path(path).write_text(json.dumps(record))


@pytest.mark.parametrize("command", CASES)
def test_a_case_is_repeated_after_a_move_and_nothing_is_written(case, cli, monkeypatch, command):
    words = [case / word if Path(word).exists() else word for word in command.split()]
    cli(*words, "--record", "kept/record.json")
    assert str(case) not in Path("kept/record.json").read_text()
    monkeypatch.chdir(case.parent)
    moved = case.rename("moved")
    before = contents(moved)
    assert "are the same" in cli("replay", "moved/kept/record.json").out
    assert contents(moved) == before


def test_the_record_and_the_page_name_all_that_the_answer_depends_on(case, cli):
    shutil.copytree(FOLDERS["en"], "model")
    words = [*CASES[0].split(), "--model", "model", "--keep-all", "--json", "--html", "why.html"]
    answer = json.loads(cli(*words, "--record", "record.json").out)
    record = json.loads(Path("record.json").read_text())
    names = ["old/0/0.txt", "old/0/1.txt", "new/0/e.txt", "others.jsonl", "model/model.json"]
    sums = {name: hashlib.sha256(Path(name).read_bytes()).hexdigest() for name in names}
    assert record["inputs"] | record["models"] == sums
    assert record["version"] == __version__
    assert record["answer"]["log10_lr"] == answer["log10_lr"]
    assert (record["options"]["--keep-all"], record["options"]["--language"]) == (True, None)
    page = Path("why.html").read_text()
    wanted = [*sums, *sums.values(), "--keep-all", "--language", __version__, "The verbal scale"]
    assert [part for part in wanted if part not in page] == []


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"old/0/1.txt": real(0, 1) + "\n"}, "old/0/1.txt has changed"),
        ({"old/0/2.txt": real(0, 2)}, "old/0/2.txt is new"),
        ({"old/0/0.txt": None}, "old/0/0.txt is missing"),
        ({"new/0/e.txt": None}, "new/0/e.txt is missing"),
        ({"new/0/e.txt": real(1, 3)}, "answer.log10_lr was"),
    ],
)
def test_a_changed_input_is_named(case, cli, files, named):
    cli("verify", "old/0", "new/0/e.txt", "--record", "old/0/record.json")
    cli("replay", "old/0/record.json")
    for name, text in files.items():
        Path(name).write_text(text) if text else Path(name).unlink()
    assert named.removeprefix("old/0/") in cli("replay", "old/0/record.json", status=1).out


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda r: r["answer"].update(log10_lr=r["answer"]["log10_lr"] + 0.01), "log10_lr was"),
        (lambda r: r["answer"].clear(), "verdict was null"),
        (lambda r: r["models"].update(dict.fromkeys(r["models"], "0")), "The model differs"),
        (lambda r: r["options"].update({"--language": "?"}), "could not be repeated"),
        (lambda r: r["options"].update({"--novel": 1}), "has no option --novel"),
        (lambda r: r.update(command="run"), "not a case command"),
    ],
)
def test_an_edited_record_does_not_pass(case, cli, change, named):
    cli("verify", "old/0", "new/0/e.txt", "--record", "record.json")
    edit("record.json", change)
    assert named in cli("replay", "record.json", status=1).out


def test_another_version_is_named_and_may_give_more_keys(case, cli):
    cli("verify", "old/0", "new/0/e.txt", "--record", "record.json")
    edit("record.json", lambda record: record.update(version="0.1"))
    edit("record.json", lambda record: record["answer"].pop("at_bound"))
    assert "the record is of 0.1" in cli("replay", "record.json").out


@pytest.mark.parametrize("content", ["", "[]", '{"avgraph_record": 2}', b"\xff\xfe\0"])
def test_another_file_is_no_record(case, cli, content):
    write_files(case, {"mine.json": content})
    assert "is not a record" in cli("replay", "mine.json", status=1).err


def test_a_record_replaces_only_a_record(case, cli):
    write_files(case, {"mine.json": "{}"})
    assert "was kept" in cli("segment", "long.txt", "--record", "mine.json", status=1).err
    assert "must end in" in cli("segment", "long.txt", "--record", "new.txt", status=1).err
    for _ in range(2):
        cli("segment", "long.txt", "--record", "record.json")
