import pytest
from samples import write_files

from avgraph import read_text
from avgraph.text.own_words import own_words


@pytest.fixture
def read(tmp_path):
    """Save a file under a name, and return it as it is analysed."""
    return lambda name, content: own_words(read_text(write_files(tmp_path, {name: content}) / name))


@pytest.fixture
def words(read):
    return lambda name, content: read(name, content).kept().split()
