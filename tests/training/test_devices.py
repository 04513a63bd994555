from types import SimpleNamespace

import pytest
import torch

from avgraph.base.errors import AvgraphError
from avgraph.planning.jobs import gpus_per_job
from avgraph.training.devices import computing_on


def test_cuda_without_a_gpu_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(AvgraphError, match="`device` is cuda"), computing_on("cuda", "size"):
        pass
    with computing_on("auto", "size") as device:
        assert device.type == "cpu"
    assert (gpus_per_job("cpu"), gpus_per_job("cuda")) == (0, 1)


def test_two_jobs_take_different_gpus_and_give_them_back(monkeypatch, tmp_path):
    monkeypatch.setenv("AVGRAPH_CACHE", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda n: SimpleNamespace(uuid=n))
    with computing_on("auto", "size") as first:
        for _ in range(2):
            with computing_on("auto", "size") as second:
                assert (first.index, second.index) == (0, 1)


def test_running_out_of_memory_names_the_setting(device):
    with (
        pytest.raises(AvgraphError, match=r"Lower the setting `training\.batch_size`"),
        computing_on(device.type, "training.batch_size") as chosen,
    ):
        torch.empty(2**55, device=chosen)
