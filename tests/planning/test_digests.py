import pytest
from samples import write_files
from workflows import ROOT

from avgraph.base.errors import AvgraphError
from avgraph.planning.digests import PACKAGE, code_files, own_code_digest, survey

SCRIPTS = ("tag_texts", "build_graphs", "train_cell", "train_verifier", "join_report")


@pytest.mark.parametrize(
    ("module", "rerun"),
    [
        ("papers/siamese/kernels.py", {"train_cell"}),
        ("papers/siamese/graph_table.py", {"build_graphs"}),
        ("training/counts.py", {"train_verifier"}),
        ("reporting/report.html", {"join_report"}),
        ("papers/poster/settings.py", set()),
        ("benchmark/registry.py", set()),
        ("cli/main.py", set()),
    ],
)
def test_an_edited_module_reruns_what_depends_on_it(module, rerun):
    reached = {name: code_files(ROOT / f"workflow/scripts/{name}.py") for name in SCRIPTS}
    assert {name for name in SCRIPTS if PACKAGE / module in reached[name]} == rerun


@pytest.mark.parametrize("edited", ["sizes.py", "parts/gate.py", "parts/norm.py", "other.py"])
def test_a_users_layer_changes_with_the_modules_that_it_imports(tmp_path, monkeypatch, edited):
    files = {
        "mine.py": "import sizes, torch\nfrom parts import gate",
        "sizes.py": "",
        "other.py": "",
    }
    files |= {"parts/__init__.py": "", "parts/gate.py": "from . import norm", "parts/norm.py": ""}
    monkeypatch.chdir(write_files(tmp_path, files))
    before = own_code_digest("mine:Layer")
    write_files(tmp_path, {edited: files[edited] + "\nWIDTH = 2"})
    assert (own_code_digest("mine:Layer") == before) == (edited == "other.py")


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ("nowhere", "`corpus`: nowhere does not exist"),
        ("202401", "Write it as a path"),
        ("C:\texts", "Use single quotes"),
        ("out/corpus/documents.parquet", "`results_dir` overlap"),
    ],
)
def test_a_corpus_that_cannot_be_used(tmp_path, monkeypatch, corpus, message):
    monkeypatch.chdir(write_files(tmp_path, {"out/corpus/documents.parquet": ""}))
    with pytest.raises(AvgraphError, match=message):
        survey("corpus", corpus, "out")
