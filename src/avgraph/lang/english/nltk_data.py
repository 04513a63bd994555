"""NLTK's tagger and inaugural addresses: installed, else from NLTK, else from conda-forge."""

import hashlib
import io
import json
import logging
import pickle
import shutil
import zipfile
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urljoin
from urllib.request import urlopen

import nltk
from nltk.downloader import Downloader
from nltk.tag import PerceptronTagger

from avgraph.base.cache import blaming_download, cached
from avgraph.base.errors import AvgraphError

log = logging.getLogger(__name__)
TAGGER, INAUGURAL = "taggers/averaged_perceptron_tagger_eng", "corpora/inaugural"
ARCHIVE_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
PICKLE_SHA256 = "25a5a19c7ced7b2bac3831da5bc0afcc2c34e5dd01cd4f361bb799949a696238"
_TAGGER_FILES = [
    f"averaged_perceptron_tagger_eng.{part}.json" for part in ("weights", "tagdict", "classes")
]


def nltk_tagger() -> PerceptronTagger:
    folder = resource(TAGGER)
    with blaming_download(folder):
        parts = [json.loads((folder / name).read_bytes()) for name in _TAGGER_FILES]
        return PerceptronTagger.decode_json_obj(parts)


def resource(name: str) -> Path:
    for root in nltk.data.path:
        if Path(root, name).is_dir():
            return Path(root, name)
    return cached("nltk_data", _fetch) / name


def _fetch(folder: Path) -> None:
    try:
        for name in (TAGGER, INAUGURAL):
            # NLTK's own downloader refuses to work behind a proxy, or in a group's folder.
            address = urljoin(Downloader.DEFAULT_URL, f"packages/{name}.zip")
            with urlopen(address, timeout=30) as response:
                zipfile.ZipFile(io.BytesIO(response.read())).extractall((folder / name).parent)
    except (OSError, HTTPException, zipfile.BadZipFile) as error:
        log.warning("Note: NLTK's data did not come (%s). Taking conda-forge's 496 MB.", error)
        shutil.rmtree(folder / INAUGURAL, ignore_errors=True)
        _take_from_conda_forge(folder)


def _take_from_conda_forge(folder: Path) -> None:
    from avgraph.lang.conda_forge import Package, unpack

    # The data are the same on every platform, but conda-forge files them under Linux.
    package = Package("nltk_data", "linux-64", ARCHIVE_SHA256)
    unpack(package, ["averaged_perceptron_tagger", "inaugural"], folder)
    (folder / INAUGURAL).parent.mkdir(exist_ok=True)
    (folder / "inaugural").rename(folder / INAUGURAL)
    pickled = folder / "averaged_perceptron_tagger" / "averaged_perceptron_tagger.pickle"
    (folder / TAGGER).mkdir(parents=True, exist_ok=True)
    for name, part in zip(_TAGGER_FILES, _unpickle(pickled.read_bytes()), strict=True):
        (folder / TAGGER / name).write_text(json.dumps(part))
    pickled.unlink()


def _unpickle(data: bytes) -> tuple[Any, Any, list[str]]:
    if hashlib.sha256(data).hexdigest() != PICKLE_SHA256:
        raise AvgraphError("The downloaded tagger is not the pinned one, so it was not opened.")
    weights, known_words, classes = pickle.loads(data)
    return weights, known_words, sorted(classes)
