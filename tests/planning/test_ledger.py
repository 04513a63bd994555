import os
import shutil

import pytest
from samples import write_files

from avgraph.base.errors import AvgraphError
from avgraph.planning.ledger import Ledger, claim
from avgraph.planning.records import Order

ORDER = Order(settings={"seed": 0}, code="abc")
TRAINING = Order(settings={}, code="abc", model=["model/model.json"])


def run(results, job, inputs, outputs, order=ORDER):
    write_files(results, outputs)
    Ledger(results).finish(job, job, order, inputs, [o for o in outputs if o not in order.model])


@pytest.fixture
def results(tmp_path):
    folder = tmp_path / "results"
    run(folder, "read", [], {"texts.parquet": "texts"})
    run(folder, "train", ["texts.parquet"], {"model/model.json": "{}", "done": ""}, TRAINING)
    run(folder, "report", ["done"], {"report.html": "<p>Old"})
    return folder


def test_a_job_is_due_after_a_change_of_settings_code_or_inputs_but_not_of_context(results):
    def due(inputs=("done",), **changes):
        return Ledger(results).is_due("report", ORDER.model_copy(update=changes), inputs)

    assert not due(context={"device": "cuda"})
    assert due(settings={"seed": 1})
    assert due(code="xyz")
    assert due(inputs=[])


def test_a_copy_gets_its_files_times_back(results, tmp_path):
    copy = shutil.copytree(results, tmp_path / "copy")
    os.utime(copy / "report.html", (1, 1))
    Ledger(copy).restore_times()
    assert (copy / "texts.parquet").stat().st_mtime <= (copy / "report.html").stat().st_mtime


def test_what_was_made_from_replaced_files_is_retired_but_for_a_model(results):
    run(results, "read", [], {"texts.parquet": "other texts"})
    assert (results / "retired/report.html").read_text() == "<p>Old"
    assert not (results / "report.html").exists()
    assert not (results / "done").exists()
    assert (results / "model/model.json").exists()
    Ledger(results).make_room(["model/model.json"])


@pytest.mark.parametrize("name", ["report.html", "mine.parquet", "encoder/mine.txt"])
def test_a_strangers_file_or_an_edited_page_is_neither_replaced_nor_retired(results, name):
    write_files(results, {name: "<p>New"})
    assert not Ledger(results).is_due("report", ORDER, ["done"])
    with pytest.raises(AvgraphError, match=name):
        Ledger(results).make_room(["report.html", "mine.parquet", "encoder"])
    run(results, "read", [], {"texts.parquet": "other texts"})
    assert (results / name).read_text() == "<p>New"


def test_damaged_data_is_made_again_and_kept_aside(results):
    write_files(results, {"model/model.json": "{"})
    assert Ledger(results).is_due("train", TRAINING, ["texts.parquet"])
    Ledger(results).make_room(["model/model.json"])
    (aside,) = results.glob("retired/model/model.json.changed-*")
    assert aside.read_text() == "{"


@pytest.mark.parametrize("has_written", [False, True])
def test_a_failed_job_is_due_and_owns_only_what_it_wrote(results, has_written):
    def fail():
        with claim(results, "read", ["new.parquet"]):
            write_files(results, {"new.parquet": "half"} if has_written else {})
            raise MemoryError

    with pytest.raises(MemoryError):
        fail()
    assert Ledger(results).is_due("read", ORDER, [])
    if has_written:
        Ledger(results).make_room(["new.parquet"])
    else:
        write_files(results, {"new.parquet": "mine"})
        with pytest.raises(AvgraphError, match="did not write"):
            Ledger(results).make_room(["new.parquet"])
