import re
from pathlib import Path

import pytest
import yaml

from avgraph.base.errors import AvgraphError
from avgraph.papers.siamese.settings import Cell, TrainingAxes
from avgraph.planning.config_files import merged
from avgraph.planning.runs import RunPlan
from avgraph.planning.settings import Settings

ROOT = Path(__file__).parents[2]


def load(name):
    return yaml.safe_load((ROOT / name).read_text())


def keys(section):
    return {
        name: keys(value) if isinstance(value, dict) else None for name, value in section.items()
    }


def test_the_config_file_lists_every_setting_at_its_default():
    assert Settings.parse(load("config.yaml")) == Settings()
    assert keys(load("config.yaml")) == keys(Settings().model_dump())


def test_the_papers_protocol():
    paper = Settings.parse(load("configs/paper.yaml"))
    assert (len(paper.grid.cells()), paper.grid.seeds) == (81, 3)
    assert (paper.training.epochs, paper.training.patience) == (100, None)
    assert (paper.training.edge_scale, paper.split.authors.train) == (1, 47)
    assert [Cell.named(cell.name) for cell in paper.grid.cells()] == paper.grid.cells()


def test_the_overlays_of_the_long_runs():
    def overlaid(*names):
        return Settings.parse(merged(load(f"configs/{name}.yaml") for name in names))

    grid, cell = (overlaid("paper", name) for name in ("paper_grid", "paper_cell"))
    assert len(grid.grid.cells()) * grid.grid.seeds == 243
    assert (grid.training, grid.split) == (Settings().training, Settings().split)
    assert [c.graph for c in cell.grid.cells()] == ["short", "med", "full"]
    assert cell.training == overlaid("paper").training
    rows = overlaid("ccat50", "poster")
    assert rows.test_corpus
    assert (rows.attribution.split.pool, rows.attribution.split.test) == (True, 0.5)
    assert (rows.attribution.network.fine_tune, len(rows.attribution.variants)) == (True, 7)


def test_values_from_the_command_line_are_coerced():
    given = {"training": {"learning_rate": "1e-3", "patience": "null"}, "results_dir": 2024}
    settings = Settings.parse(given)
    assert settings.select("training.learning_rate", "training.patience", "results_dir") == {
        "learning_rate": 0.001,
        "patience": None,
        "results_dir": "2024",
    }


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"training": {"learning_rat": 1}}, "Did you mean `training.learning_rate`"),
        ({"batch_size": 1}, "Did you mean `training.batch_size`"),
        ({"training": {"epochs": 0}}, "`training.epochs` cannot be 0"),
        ({"training": {"epochs": True}}, "`training.epochs` cannot be True"),
        ({"training": {"learning_rate": float("nan")}}, "`training.learning_rate`"),
        ({"grid": {"convolutions": ["GCN"]}}, "`grid.convolutions.0` cannot be 'GCN'"),
        ({"grid": {"layers": []}}, "`grid.layers`"),
        ({"reduced_labels": {"med": ["NOUN"]}}, "NOUN is not one of the labels"),
        ({"attribution": {"network": {"width": 30}}}, "`attribution.network.width`"),
        ({"training": {"learning_rate": [0.1, -1]}}, "`training.learning_rate.1` cannot be -1"),
        ({"grid": {"graphs": ["wide"]}}, "describe it in the setting `graph_kinds`"),
        ({"graph_kinds": {"med": {"window": 2}}}, "med is the paper's"),
        ({"benchmark": {"methods": ["delta"]}}, "your own as module:Class"),
        ({"benchmark": {"methods": [{"method": "delta"}]}}, "`benchmark.methods.0.method`"),
        ({"benchmark": {"methods": ["a:B", {"method": "a:B", "gpu": True}]}}, "its own `name`"),
        ({"benchmark": {"designs": ["shorter"]}}, "the ready designs are plain"),
        ({"benchmark": {"designs": [{"name": "a", "word": 5}]}}, "`benchmark.designs.0.word`"),
        ({"split": {"authors": {"test": -1}}}, "`split.authors.test` cannot be -1"),
        ({"language": "zh"}, "without spaces"),
        ({"results_dir": "a{b}"}, "`results_dir`"),
    ],
)
def test_a_wrong_setting_is_named(config, message):
    with pytest.raises(AvgraphError, match=re.escape(message)):
        Settings.parse(config)


def test_a_cells_name_comes_from_its_values_and_not_their_order():
    def rates(values):
        variants = TrainingAxes(learning_rate=values).variants()
        return {ending: training.learning_rate for ending, training in variants.items()}

    assert rates([0.001, 0.1]) == {"": 0.001, "+learning_rate=0.1": 0.1}
    assert rates([0.1, 0.01]) == rates([0.01, 0.1])
    assert rates([0.1, 0.01])["+learning_rate=0.1"] == 0.1
    both = TrainingAxes(patience=[None, 3], widths={"gate": [8, 16]})
    assert {ending: both.named(ending) for ending in both.variants()} == both.variants()
    assert len(both.variants()) == 4


def test_an_export_is_found_by_its_values():
    plan = RunPlan(Settings.parse({"training": {"learning_rate": [0.01, 0.1]}}))
    cell = "med-LEConv-L2-pool2-class2"
    assert plan.exported(cell)[0] == f"{cell}+learning_rate=0.01/seed0"
    for name in ("med", f"{cell}+learning_rate=0.5", f"{cell}+speed=1"):
        with pytest.raises(AvgraphError, match="the grid has no cell"):
            plan.exported(name)


def test_a_design_takes_what_it_leaves_open_from_the_benchmark():
    curve = {"name": "learning", "curve": {"training_texts": [50, 100]}, "corpora": ["b"]}
    designs = ["plain", "screen", {"name": "left_out", "cases": 600}, curve]
    settings = Settings.parse({"benchmark": {"cases": 80, "designs": designs}})
    studies = settings.benchmark.studies(dict.fromkeys("abc"))
    assert [studies[name].design.cases for name in ("a", "a+screen", "a+left_out")] == [80, 15, 600]
    assert studies["b+left_out"].lenders == ["c", "a"]
    assert studies["b+learning+training_texts=50"].design.training_texts == 50
    assert len(studies) == 3 * 3 + 2


def test_a_methods_arguments_from_the_command_line_are_coerced():
    given = {"alpha": "1e-3", "depth": "2", "deep": "False", "id": "007"}
    settings = Settings.parse({"benchmark": {"methods": [{"method": "a:B", "arguments": given}]}})
    arguments = settings.trial(settings.benchmark.methods[0])["arguments"]
    assert arguments == {"alpha": 0.001, "depth": 2, "deep": False, "id": "007"}


@pytest.mark.parametrize("file", sorted(ROOT.glob("configs/*")), ids=lambda file: file.stem)
def test_each_overlay_names_only_corpora_that_it_has(file):
    settings = Settings.parse(merged([load("configs/kinds.yaml"), load(file)]))
    assert settings.benchmark.studies(settings.corpora)
