"""Loading converted models into CTranslate2, on CUDA where there is one."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from redaction.config import Config
from redaction.errors import ModelError
from redaction.models.background import is_background, load_apart, stop_if_abandoned
from redaction.models.memory import BatchLimit

Value = TypeVar("Value")

_CUBLAS = "libcublas.so.12"


class Lazy(Generic[Value]):
    """Built by the first thread that asks. Each has its own lock, so one model never waits for another to load."""

    def __init__(self, build: Callable[[], Value]) -> None:
        self._build = build
        self._lock = Lock()
        self._value: Value | None = None

    def __call__(self) -> Value:
        with self._lock:
            if self._value is None:
                self._value = self._build()
            return self._value


def chosen_device(config: Config) -> str:
    if config.device == "cpu":
        return "cpu"
    if ctranslate2.get_cuda_device_count():
        return "cuda"
    if config.device == "cuda":
        raise ModelError("REPHRAIN_DEVICE is cuda, but no CUDA device was found. Set it to auto or cpu.")
    return "cpu"


def ctranslate2_device(config: Config) -> str:
    """The chosen device, if CTranslate2 can use it. Unlike PyTorch, it brings no cuBLAS of its own."""
    device = chosen_device(config)
    if device == "cuda" and sys.platform == "linux":
        try:
            ctypes.CDLL(_CUBLAS)
        except OSError:
            if config.device != "cuda":
                return "cpu"
            raise ModelError(
                f"REPHRAIN_DEVICE is cuda, but {_CUBLAS} can't be loaded. "
                "Install nvidia-cublas-cu12, and add its lib folder to LD_LIBRARY_PATH."
            ) from None
    return device


class EncoderOutput(NamedTuple):
    last_hidden_state: ctranslate2.StorageView


class Model:
    """A CTranslate2 model that survives a shortage of memory.

    A model answers its calls in turn, so background work gets a copy of its own, loaded when it is first needed.
    """

    def __init__(self, build: Callable[[], Any]) -> None:
        self._usual = Lazy(partial(load_apart, build))
        self._background = Lazy(partial(load_apart, build, low_priority=True))
        self._limit = BatchLimit()
        self._copy()

    def translate_batch(self, inputs: Sequence[list[str]], **options: Any) -> list[Any]:
        return list(chain.from_iterable(self._limit.run(partial(self._copy().translate_batch, **options), inputs)))

    def score_batch(self, inputs: Sequence[list[str]], **options: Any) -> list[Any]:
        return list(chain.from_iterable(self._limit.run(partial(self._copy().score_batch, **options), inputs)))

    def forward_batch(self, inputs: Sequence[list[int]]) -> EncoderOutput:
        parts = [output.last_hidden_state for output in self._limit.run(self._copy().forward_batch, inputs)]
        return EncoderOutput(parts[0] if len(parts) == 1 else _joined(parts))

    def _copy(self) -> Any:
        stop_if_abandoned()
        return self._background() if is_background.get() else self._usual()


def _joined(parts: list[ctranslate2.StorageView]) -> ctranslate2.StorageView:
    """The states of several batches as those of one, on the CPU."""
    states = [np.array(part.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu)) for part in parts]
    longest = max(some.shape[1] for some in states)
    padded = [np.pad(some, [(0, 0), (0, longest - some.shape[1]), (0, 0)]) for some in states]
    return ctranslate2.StorageView.from_array(np.concatenate(padded))


def load(
    kind: Callable[..., Any], folder: Path, config: Config, precision: str = "int8", *, lanes: int = 0
) -> tuple[Model, Tokenizer]:
    """A CTranslate2 `Encoder`, `Translator` or `Generator`, and its tokenizer.

    With `lanes`, it takes that many calls at once, each on one core.
    """
    device = ctranslate2_device(config)
    compute_type = "auto" if (device, precision) == ("cuda", "int8") else precision
    tokenizer = _loaded(folder, partial(Tokenizer.from_file, str(folder / "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # Otherwise it takes a thread a core, up to four, unless OMP_NUM_THREADS is set.
    threads = {"inter_threads": lanes, "intra_threads": 1} if lanes and device == "cpu" else {}
    build = partial(_loaded, folder, partial(kind, str(folder), device=device, compute_type=compute_type, **threads))
    return Model(build), tokenizer


def _loaded(folder: Path, read: Callable[[], Value]) -> Value:
    try:
        return read()
    except Exception as error:
        raise ModelError(f"The model in {folder} could not be loaded: {error}") from error
