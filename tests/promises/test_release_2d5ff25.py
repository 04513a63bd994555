"""What release 2d5ff25 promised. The folder of that name was recorded from it: never edit it."""

import inspect
import json
import shutil
from itertools import pairwise
from operator import attrgetter
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq
import pytest
import typer
import yaml
from samples import documents, write, write_files, write_pan
from workflows import jobs, new_project

import avgraph
from avgraph.cli.main import app
from avgraph.evidence.notices import REFUSALS
from avgraph.planning.settings import Settings

RECORD = Path(__file__).parent / "2d5ff25"
MODELS = Path(__file__).parents[1] / "models"
INTERFACE, SCORES = (
    json.loads((RECORD / f"{n}.json").read_text()) for n in ("interface", "scores")
)
TEXTS = SCORES["texts"]


def keys(value):
    """Return the dotted keys of JSON, looking into the first item of a list."""
    if isinstance(value, list):
        return keys(value[0]) if value else set()
    if not isinstance(value, dict):
        return set()
    return set(value) | {f"{key}.{inner}" for key in value for inner in keys(value[key])}


def leaves(section, prefix=""):
    found = {}
    for key, value in section.items():
        found |= leaves(value, f"{key}.") if isinstance(value, dict) else {key: value}
    return {prefix + key: value for key, value in found.items()}


def model_folder(name):
    return RECORD / name if "/" in name else MODELS / name


def test_the_python_names():
    assert set(INTERFACE["names"]) <= set(avgraph.__all__)
    assert all(getattr(avgraph, name) for name in INTERFACE["names"])


@pytest.mark.parametrize("name", INTERFACE["calls"])
def test_a_call_takes_its_arguments_and_needs_no_others(name):
    given = inspect.signature(attrgetter(name)(avgraph)).parameters
    now = [parameter for parameter in given.values() if parameter.name != "self"]
    for place, then in enumerate(INTERFACE["calls"][name]):
        parameter = given[then["name"]] if then["kind"] == "KEYWORD_ONLY" else now[place]
        assert (parameter.name, parameter.kind.name) == (then["name"], then["kind"])
        assert then.get("default") in (None, repr(parameter.default))
    required = {parameter.name for parameter in now if parameter.default is parameter.empty}
    assert required <= {then["name"] for then in INTERFACE["calls"][name]}


@pytest.mark.parametrize("name", INTERFACE["commands"])
def test_a_command_has_its_options(name):
    group = typer.main.get_command(app)
    options = {o for p in (group.commands[name] if name else group).params for o in p.opts}
    assert set(INTERFACE["commands"][name]) <= options


def test_the_json_keys_with_the_stored_model(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RECORD / "results/model", "results/model")
    rows = documents(2, 3)
    write_pan(tmp_path / "pan", list(pairwise(rows)))
    write_files(tmp_path, {"a.txt": TEXTS[0], "b.txt": TEXTS[1]})
    cli("predict", "-i", "pan", "-o", "out", "--model", "results/model")
    printed = {
        "verify": cli("verify", "a.txt", "b.txt", "--model", "results/model", "--json").out,
        "attribute": cli("attribute", "--candidates", "pan", "a.txt", "--json").out,
        "graph": cli("graph", "a.txt", "--json").out,
        "evaluate": cli("evaluate", "-i", "pan", "-a", "out", "-o", "out").out,
        "predict": Path("out/answers.jsonl").read_text().splitlines()[0],
    }
    for command, promised in INTERFACE["json"].items():
        assert set(promised) <= keys(json.loads(printed[command])), command
    expected = SCORES["verification"]["results/model"][0]["probability"]
    assert json.loads(printed["verify"])["probability"] == pytest.approx(expected, abs=1e-5)


def test_the_config_keys():
    assert set(INTERFACE["settings"]) <= keys(Settings().model_dump())


@pytest.mark.parametrize("file", sorted(RECORD.glob("configs/*")), ids=attrgetter("name"))
def test_a_config_keeps_its_values(file):
    stored = yaml.safe_load(file.read_text())
    read = leaves(Settings.parse(stored).model_dump(mode="json"))
    for key, value in leaves(stored).items():
        if key.startswith("reduced_labels"):
            assert len(read[key]) == (38 if value == "all" else len(value))
        else:
            assert read[key] == value, key


@pytest.mark.parametrize("name", SCORES["verification"])
def test_a_stored_model_verifies_as_it_did(name, tmp_path, cli):
    for number, (known, questioned) in enumerate(SCORES["cases"]):
        files = {f"known{place}.txt": TEXTS[place] for place in known}
        write_files(tmp_path / "in" / str(number), files | {"unknown.txt": TEXTS[questioned]})
    cli("predict", "-i", tmp_path / "in", "-o", tmp_path, "--model", model_folder(name))
    expected = SCORES["verification"][name]
    warned = map(json.loads, (tmp_path / "warnings.jsonl").read_text().splitlines())
    declined = {int(row["id"]) for row in warned if REFUSALS.intersection(row["codes"])}
    assert len(declined) < len(expected)
    assert pl.read_ndjson(tmp_path / "answers.jsonl")["value"].to_list() == pytest.approx(
        [0.5 if n in declined else answer["probability"] for n, answer in enumerate(expected)],
        abs=1e-5,
    )
    if "verdict" in expected[0]:
        verifier = avgraph.Verifier.load(model_folder(name))
        found = [verifier.verify([TEXTS[k] for k in ks], TEXTS[q]) for ks, q in SCORES["cases"]]
        assert [v.verdict for v in found] == [answer["verdict"] for answer in expected]
        assert "The habits" in verifier.explain(TEXTS[0], TEXTS[1])


def test_a_stored_model_attributes_as_it_did(tmp_path, cli):
    write_files(tmp_path, {f"{number}.txt": text for number, text in enumerate(TEXTS)})
    printed = cli("attribute", "--model", MODELS / "attribution-1", tmp_path, "--json").out
    stored = SCORES["attribution"]["attribution-1"]
    for answer, expected in zip(json.loads(printed), stored, strict=True):
        found = {row["author"]: row["probability"] for row in answer["ranking"]}
        assert found == pytest.approx(expected, abs=1e-5)


def test_a_stored_documents_table_is_a_corpus(cli, tmp_path):
    write_files(tmp_path, {"q.txt": write(3, 99)})
    table = RECORD / "results/corpus/documents.parquet"
    (answer,) = json.loads(
        cli("attribute", "--candidates", table, tmp_path / "q.txt", "--json").out
    )
    assert answer["author"] == "author03"


def test_every_target_carries_on_in_stored_results_and_writes_the_same_files(tmp_path):
    project = new_project(tmp_path)
    rows = documents(8, 5, 6)
    write_pan(project / "pan", list(zip(rows, rows[1:] + rows[:1], strict=True)))
    shutil.copytree(MODELS / "attribution-1/encoder", project / "encoder")
    shutil.copy(RECORD / "configs/results.yaml", project / "config.yaml")
    results = shutil.copytree(RECORD / "results", project / "results")

    jobs(project, *INTERFACE["targets"])
    assert jobs(project, *INTERFACE["targets"]) == {}
    assert [name for name in INTERFACE["files"] if not (results / name).exists()] == []
    for name, columns in INTERFACE["columns"].items():
        found = {field.name: str(field.type) for field in pq.read_schema(results / name)}
        assert columns.items() <= found.items(), name
    for folder in ("corpus", "splits", "tokens", "graphs", "parses"):
        for stored in (RECORD / "results" / folder).rglob("*.parquet"):
            then = pl.read_parquet(stored)
            now = pl.read_parquet(results / stored.relative_to(RECORD / "results"))
            assert now.select(then.columns).equals(then), stored
    report = (results / "report.html").read_text()
    for title in ("Corpus", "Verification", "Comparison", "Attribution"):
        assert f"<h2>{title}</h2>" in report
