import os
import re

import pytest

from avgraph.base.errors import AvgraphError
from avgraph.planning.config_files import merged, read_config, refuse_repeated_options
from avgraph.planning.settings import Settings


def saved(folder, data, name="mine.yaml"):
    (folder / name).write_bytes(data)
    return folder / name


@pytest.mark.parametrize("data", [b"", b"# nothing yet\n", b"split:\n#  seed: 4\n", b"grid: {}"])
def test_what_is_empty_leaves_the_defaults(tmp_path, data):
    assert Settings.parse(read_config(saved(tmp_path, data))) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_as_windows_saves_it(tmp_path, encoding):
    text = "# Les lettres de la société, déjà copiées\r\ncorpus: 'C:\\été\\lettres.csv'\r\n"
    config = read_config(saved(tmp_path, text.encode(encoding)))
    assert config == {"corpus": "C:\\été\\lettres.csv"}


def test_json_with_tabs(tmp_path):
    assert read_config(saved(tmp_path, b'{\n\t"seed": 2\n}', "mine.json")) == {"seed": 2}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"grid: {seeds: 1}\nseed: 1\ngrid: {seeds: 2}", "line 3: `grid` is also on line 1"),
        (b"grid:\n  seeds: 1\n  seeds: 2", "line 3: `seeds` is also on line 2"),
        (b'seed: 1\ncorpus: "D:\\Uni\\essays"', "line 2: .* in single quotes"),
        (b"grid:\n\tseeds: 1", "line 2: .* indent with spaces"),
        (b"seed=1", "holds no settings"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, data, message):
    with pytest.raises(AvgraphError, match=rf"mine.yaml,? {message}"):
        read_config(saved(tmp_path, data))


def test_later_layers_win_and_an_empty_section_changes_nothing():
    layers = [{"a": {"x": 1, "y": [1]}, "b": "c"}, {"a": {"y": [2]}}, {"a": None, "b": None}]
    assert merged(layers) == {"a": {"x": 1, "y": [2]}, "b": None}


@pytest.mark.parametrize(
    "arguments", ["--configfile a --configfiles b", "--config a=1 -C b=2", "--configfile=a " * 2]
)
def test_a_repeated_option_is_refused(arguments):
    refuse_repeated_options(["--configfile", "a", "b", "--config", "c=1"])
    with pytest.raises(AvgraphError, match="given twice"):
        refuse_repeated_options(arguments.split())


def test_the_command_run_gives_snakemake_a_config_that_it_can_open(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    given = []
    monkeypatch.setattr(os, "execv", lambda _, command: given.extend(command))
    saved(tmp_path, "# déjà vu\nseed: 1".encode("cp1252"))
    saved(tmp_path, b"# nothing", "empty.yaml")
    cli("run", "--configfile", "mine.yaml", "empty.yaml")
    contents = [re.sub(rb"\s", b"", (tmp_path / name).read_bytes()) for name in given[-2:]]
    assert contents == [b'{"seed":1}', b"{}"]
