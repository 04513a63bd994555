import hashlib
import io
import tarfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from avgraph.base.cache import cached
from avgraph.base.errors import AvgraphError
from avgraph.lang import conda_forge
from avgraph.lang.english import nltk_data, standard_tagger


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AVGRAPH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_two_jobs_fill_an_entry_once(cache):
    fills = []

    def fill(folder):
        fills.append(folder)
        time.sleep(0.2)
        (folder / "data").write_text("whole")

    with ThreadPoolExecutor(2) as pool:
        found = pool.map(lambda _: (cached("entry", fill) / "data").read_text(), range(2))
        assert list(found) == ["whole", "whole"]
    assert len(fills) == 1


def test_a_failed_download_leaves_nothing_and_the_next_one_works(cache, tmp_path, monkeypatch):
    archive = tmp_path / "package.tar.bz2"
    with tarfile.open(archive, "w:bz2") as tar:
        for name in ("lib/wanted/deep/a.txt", "lib/other/b.txt"):
            member = tarfile.TarInfo(name)
            member.size = 2
            tar.addfile(member, io.BytesIO(b"hi"))
    whole = archive.read_bytes()
    package = conda_forge.Package("package", "noarch", hashlib.sha256(whole).hexdigest())
    monkeypatch.setattr(conda_forge, "locate", lambda _: archive.as_uri())

    def fetch():
        return cached("entry", lambda folder: conda_forge.unpack(package, ["wanted"], folder))

    for spoil, message in (
        (lambda: archive.write_bytes(whole[:-9]), "damaged"),
        (archive.unlink, "network.*offline.*AVGRAPH_CACHE"),
    ):
        spoil()
        with pytest.raises(AvgraphError, match=message):
            fetch()
        assert [path.name for path in cache.iterdir() if path.is_dir()] == []
    archive.write_bytes(whole)
    assert list(fetch().rglob("*.txt")) == [cache / "entry/wanted/deep/a.txt"]


@pytest.mark.parametrize("cut", ["deep/data", ".sizes.json"])
def test_a_cut_entry_is_made_again(cache, cut):
    fills = []

    def fill(folder):
        fills.append(folder)
        (folder / "deep").mkdir()
        (folder / "deep/data").write_text("whole")

    file = cached("entry", fill) / cut
    file.write_bytes(file.read_bytes()[:3])
    for _ in range(2):
        assert (cached("entry", fill) / "deep/data").read_text() == "whole"
    assert len(fills) == 2


def test_a_cut_tagger_that_has_no_list_of_sizes_is_named(cache, monkeypatch):
    monkeypatch.setattr(nltk_data.nltk.data, "path", [])
    (cache / "nltk_data" / nltk_data.TAGGER).mkdir(parents=True)
    (cache / "nltk_data" / nltk_data.TAGGER / nltk_data._TAGGER_FILES[0]).write_text('{"bi')
    with pytest.raises(AvgraphError, match=r"cache.nltk_data is damaged\. Delete"):
        standard_tagger.load_perceptron.__wrapped__()
    (cache / "perceptron-1").mkdir()
    (cache / "perceptron-1/names.json").write_text('{"fea')
    with pytest.raises(AvgraphError, match=r"perceptron-1 is damaged\. Delete"):
        standard_tagger.load_perceptron.__wrapped__()


def test_a_cache_that_cannot_be_written_names_the_variable(cache, monkeypatch):
    cache.write_text("a file stops root too")
    monkeypatch.setenv("AVGRAPH_CACHE", str(cache / "below"))
    with pytest.raises(AvgraphError, match="Set AVGRAPH_CACHE"):
        cached("entry", print)


def test_no_other_pickle_is_opened():
    with pytest.raises(AvgraphError, match="not the pinned one"):
        nltk_data._unpickle(b"N.")


def test_nltks_small_download_works_in_a_groups_folder(tmp_path, monkeypatch, caplog):
    for name in (nltk_data.TAGGER, nltk_data.INAUGURAL):
        (archive := tmp_path / f"packages/{name}.zip").parent.mkdir(parents=True)
        with zipfile.ZipFile(archive, "w") as package:
            package.writestr(f"{archive.stem}/a.txt", name)
    monkeypatch.setattr(nltk_data.Downloader, "DEFAULT_URL", (tmp_path / "index.xml").as_uri())
    monkeypatch.setattr(nltk_data, "_take_from_conda_forge", lambda folder: None)
    (folder := tmp_path / "shared").mkdir()
    folder.chmod(0o775)
    nltk_data._fetch(folder)
    assert (folder / nltk_data.TAGGER / "a.txt").read_text() == nltk_data.TAGGER
    assert not caplog.text
    archive.unlink()
    nltk_data._fetch(folder)
    assert "No such file" in caplog.text
