"""The choice of device, with simulated GPUs and drivers."""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import ctranslate2
import pytest
import torch

from redaction import Config, ModelError
from redaction.models import cuda, runtime
from redaction.models.runtime import chosen_device, ctranslate2_device, load

DETECTOR = Path(Config().detector)
A100, H100 = 8, 9
DRIVER_550, DRIVER_570 = 12040, 12080
AUTO, CUDA = Config(device="auto"), Config(device="cuda")


@dataclass
class Machine:
    gpus: int = 1
    generation: int = H100
    driver: int = DRIVER_570
    libraries: tuple = ("libcublas.so.12", "libcuda.so.1")

    def open(self, name, **_):
        if name not in self.libraries:
            raise OSError(name)
        return SimpleNamespace(
            cuInit=lambda flags: 0,
            cuDriverGetVersion=lambda answer: setattr(answer.contents, "value", self.driver),
            cuDeviceGet=lambda answer, ordinal: 0,
            cuDeviceGetAttribute=lambda answer, *_: setattr(answer.contents, "value", self.generation),
        )


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: machine.gpus)
    monkeypatch.setattr(ctypes, "CDLL", machine.open)
    monkeypatch.setattr(cuda, "sys", SimpleNamespace(platform="linux"))
    runtime._warn_once.cache_clear()
    return machine


@pytest.mark.parametrize(
    ("wanted", "gpus", "options"),
    [
        ("auto", 1, {"device": "cuda", "compute_type": "auto"}),
        ("auto", 0, {"device": "cpu", "compute_type": "int8"}),
        ("cpu", 1, {"device": "cpu", "compute_type": "int8"}),
    ],
)
def test_cuda_is_taken_when_it_is_there(machine, caplog, wanted, gpus, options):
    machine.gpus, asked = gpus, []
    load(lambda _, **given: asked.append(given), DETECTOR, Config(device=wanted))
    assert asked == [options]
    assert not caplog.text


def test_cuda_that_is_demanded_and_missing_is_named(machine):
    machine.gpus = 0
    with pytest.raises(ModelError, match="REPHRAIN_DEVICE is cuda, but no CUDA device"):
        load(ctranslate2.Encoder, DETECTOR, CUDA)


def test_a_gpu_without_cublas_is_left_to_pytorch(machine, monkeypatch):
    machine.libraries = ("libcuda.so.1",)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert (ctranslate2_device(AUTO), chosen_device(AUTO)) == ("cpu", "cuda")
    with pytest.raises(ModelError, match="nvidia-cublas-cu12"):
        ctranslate2_device(CUDA)


def test_windows_is_asked_for_its_own_cublas(machine):
    cuda.sys.platform, machine.libraries = "win32", ("nvcuda.dll",)
    assert ctranslate2_device(AUTO) == "cpu"
    with pytest.raises(ModelError, match=r"cublas64_12\.dll .* to PATH"):
        ctranslate2_device(CUDA)
    machine.libraries += ("cublas64_12.dll",)
    assert ctranslate2_device(AUTO) == "cuda"


def test_only_a_new_gpu_needs_a_new_driver_and_the_log_says_so_once(machine, caplog):
    machine.driver = DRIVER_550
    assert [ctranslate2_device(AUTO), ctranslate2_device(AUTO)] == ["cpu", "cpu"]
    assert caplog.text.count("driver 570") == 1
    with pytest.raises(ModelError, match="driver 570"):
        ctranslate2_device(CUDA)
    machine.generation = A100
    assert ctranslate2_device(AUTO) == "cuda"


@pytest.mark.parametrize(("built_with", "why"), [(None, "was installed without CUDA"), ("13.0", "finds no CUDA")])
def test_pytorch_is_not_sent_to_a_gpu_that_only_ctranslate2_can_use(machine, monkeypatch, built_with, why):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.version, "cuda", built_with)
    assert (ctranslate2_device(AUTO), chosen_device(AUTO)) == ("cuda", "cpu")
    with pytest.raises(ModelError, match=f"PyTorch {why}"):
        chosen_device(CUDA)


def test_a_full_gpu_is_named_when_a_model_is_loaded(machine):
    def full(*_, **__):
        raise RuntimeError("parallel_for failed: cudaErrorInvalidDevice: invalid device ordinal")

    with pytest.raises(ModelError, match="too little memory"):
        load(full, DETECTOR, AUTO)
