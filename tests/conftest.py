import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
