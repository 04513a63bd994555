import re
from pathlib import Path

import pytest
import yaml

from avgraph.base.errors import AvgraphError
from avgraph.papers.siamese.settings import Cell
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
    assert [Cell.named(cell.name) for cell in paper.grid.cells()] == paper.grid.cells()
    assert Settings.parse(load("configs/ccat50.yaml")).test_corpus


def test_values_from_the_command_line_are_coerced():
    given = {"training": {"learning_rate": "1e-3", "patience": "null"}, "results_dir": 2024}
    settings = Settings.parse(given)
    assert settings.select("training.learning_rate", "training.patience", "results_dir") == (
        '{"learning_rate": 0.001, "patience": null, "results_dir": "2024"}'
    )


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
        ({"results_dir": "a{b}"}, "`results_dir`"),
    ],
)
def test_a_wrong_setting_is_named(config, message):
    with pytest.raises(AvgraphError, match=re.escape(message)):
        Settings.parse(config)
