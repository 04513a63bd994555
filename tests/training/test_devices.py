from types import SimpleNamespace

import pytest
import torch

from avgraph.base.errors import AvgraphError
from avgraph.planning.jobs import gpus_per_job
from avgraph.training import devices
from avgraph.training.devices import computing_on


def test_cuda_without_a_gpu_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(AvgraphError, match="`device` is cuda"), computing_on("cuda", "size"):
        pass
    with computing_on("auto", "size") as device:
        assert device.type == "cpu"
    assert (gpus_per_job("cpu"), gpus_per_job("cuda")) == (0, 1)


@pytest.fixture
def two_gpus(monkeypatch, tmp_path):
    """Mock two GPUs, and return the list of those on which a tensor is made."""
    monkeypatch.setenv("AVGRAPH_CACHE", str(tmp_path))
    touched, one = [], torch.ones(1)
    monkeypatch.setattr(torch, "ones", lambda size, device: touched.append(device.index) or one)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "set_device", lambda number: None)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda n: SimpleNamespace(uuid=n))
    return touched


def test_two_jobs_take_different_gpus_touch_no_other_and_give_them_back(two_gpus):
    with computing_on("auto", "size") as first:
        for _ in range(2):
            with computing_on("auto", "size") as second:
                assert (first.index, second.index) == (0, 1)
    assert two_gpus == [0, 1, 1]


def test_a_gpu_in_exclusive_mode_that_is_busy_is_not_a_faulty_one(two_gpus, monkeypatch):
    def busy(*arguments, **options):
        raise RuntimeError("CUDA error: CUDA-capable device(s) is/are busy or unavailable")

    monkeypatch.setattr(torch, "ones", busy)
    assert devices.gpu_fault() is None
    with pytest.raises(AvgraphError, match="Another process"), computing_on("auto", "size"):
        busy()


def test_running_out_of_memory_names_the_setting(device):
    with (
        pytest.raises(AvgraphError, match=r"Lower the setting `training\.batch_size`"),
        computing_on(device.type, "training.batch_size") as chosen,
    ):
        torch.empty(2**55, device=chosen)


@pytest.mark.parametrize(
    "error",
    [
        torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2 GiB"),
        RuntimeError("CUDA error: out of memory"),
        RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling cublasCreate"),
    ],
)
def test_each_of_cudas_ways_to_run_out_of_memory(error):
    with pytest.raises(AvgraphError, match="Lower the setting"), computing_on("cpu", "size"):
        raise error


def test_a_card_that_this_build_cannot_use_is_named_and_passed_over(two_gpus, monkeypatch):
    def no_kernel(*arguments, **options):
        raise RuntimeError("CUDA error: no kernel image is available\nand so on")

    monkeypatch.setattr(torch, "ones", no_kernel)
    with pytest.raises(AvgraphError, match="cannot use the GPU"), computing_on("cuda", "size"):
        pass
    with computing_on("auto", "size") as device:
        assert device.type == "cpu"


@pytest.mark.skipif(torch.cuda.is_available(), reason="PyTorch can use this GPU")
def test_a_gpu_that_pytorch_cannot_see_leaves_jobs_side_by_side(monkeypatch, tmp_path, caplog):
    (driver := tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU 0: A card'\n")
    driver.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert gpus_per_job.__wrapped__("auto") == 0
    assert "there is a GPU, but PyTorch finds no GPU" in caplog.text
