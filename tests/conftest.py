import os
import shutil
from pathlib import Path

import pytest
import samples
import screens
from hypothesis import settings

# On a busy machine, threads that wait for each other make tiny networks many times slower.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Else each of the workflow's many jobs would compile every module anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Start with the slow files, so that both workers end together."""
    items.sort(key=lambda item: item.path.parent.name not in ("promises", "workflow"))


@pytest.fixture(scope="session")
def data():
    """The folder of corpora that are not ours to distribute."""
    if not os.environ.get("AVGRAPH_DATA"):
        pytest.skip("AVGRAPH_DATA is not set")
    return Path(os.environ["AVGRAPH_DATA"])


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    import torch

    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no GPU")
    return torch.device(request.param)


@pytest.fixture
def cli(capsys):
    """Run `avgraph` in this process, where a traceback fails the test."""
    from avgraph.cli.main import main

    def run(*arguments, status=0):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed

    return run


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A verifier trained on 24 made-up authors."""
    return samples.train(tmp_path_factory.mktemp("verifier") / "model", samples.documents(24, 8))


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return samples.write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def look(browser):
    """Open a page, which must stand alone, and suit every screen, paper and a screen reader."""

    def opened(path):
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.resolve().as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [page.url]
        assert page.locator("script").count() == 0
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        screens.check(page)
        return page

    return opened
