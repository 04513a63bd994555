import subprocess
import sys
from random import Random

import pytest

from avgraph.training.habits import FAMILIES, draw_habit

TEXT = (
    "The café by the bridge doesn't open before nine, and you can see why. It's run by two "
    "brothers, who bake for the market as well! Are they ever there on time? I think not. "
) * 6


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_each_family_changes_a_text(family):
    edited = [family(Random(seed))(TEXT, Random(0)) for seed in range(10)]
    assert sum(text != TEXT for text in edited) >= 8


def test_a_habit_gives_the_same_for_the_same_text_and_habits_differ():
    results = set()
    for seed in range(100):
        habit = draw_habit(Random(seed))
        first = habit(TEXT)
        habit("Another text comes between.")
        assert habit(TEXT) == first == draw_habit(Random(seed))(TEXT)
        results.add(first)
    assert len(results) > 80


@pytest.mark.parametrize(
    "text", ["a", "the", "Он ушёл. Она осталась!", "雨が降る。", "{0} \ud800 x"]
)
def test_any_text_keeps_some_words(text):
    for seed in range(200):
        assert any(map(str.isalnum, draw_habit(Random(seed))(text)))


def test_habits_need_no_torch():
    program = "import sys, avgraph.training.habits; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
