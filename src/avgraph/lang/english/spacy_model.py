"""spaCy's small English pipeline: installed, else from its maker, else from conda-forge."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import spacy
from spacy.language import Language

from avgraph.base.cache import blaming_download, cached

NAME = "en_core_web_sm"
RELEASE = f"{NAME}-3.8.0"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def load_pipeline(*exclude: str) -> Language:
    if importlib.util.find_spec(NAME):
        return spacy.load(NAME, exclude=exclude)
    folder = cached(RELEASE, _fetch) / RELEASE
    with blaming_download(folder):
        return spacy.load(folder, exclude=exclude)


def _fetch(folder: Path) -> None:
    installed = folder / "installed"
    command = [sys.executable, "-m", "spacy", "download", RELEASE, "--direct"]
    pip_options = ["--target", str(installed), "--retries", "0", "--timeout", "20"]
    if subprocess.run(command + pip_options, capture_output=True, check=False).returncode == 0:
        (installed / NAME / RELEASE).rename(folder / RELEASE)
        shutil.rmtree(installed)
    else:
        from avgraph.lang.conda_forge import Package, unpack

        unpack(Package(f"spacy-model-{NAME}", "noarch", SHA256), [RELEASE], folder)
