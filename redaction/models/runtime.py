"""Loading converted models into CTranslate2, on CUDA where there is one."""

import logging
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from redaction.config import Config
from redaction.errors import ModelError
from redaction.models import cuda
from redaction.models.background import is_background, load_apart, stop_if_abandoned
from redaction.models.memory import BatchLimit, is_out_of_memory, too_little_memory

logger = logging.getLogger(__name__)

Value = TypeVar("Value")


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
    """For PyTorch. Each library is asked for itself, since either may be able to use a GPU that the other can't."""
    if config.device == "cpu":
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if config.device == "cuda":
        why = "finds no CUDA device" if torch.version.cuda else "was installed without CUDA"
        raise ModelError(f"REPHRAIN_DEVICE is cuda, but PyTorch {why}. Set it to auto or cpu.")
    return "cpu"


def ctranslate2_device(config: Config) -> str:
    if config.device == "cpu":
        return "cpu"
    has_gpu = ctranslate2.get_cuda_device_count()
    obstacle = cuda.obstacle() if has_gpu else "no CUDA device was found. Set it to auto or cpu."
    if not obstacle:
        return "cuda"
    if config.device == "cuda":
        raise ModelError(f"REPHRAIN_DEVICE is cuda, but {obstacle}")
    if has_gpu:
        _warn_once(obstacle)
    return "cpu"


@cache
def _warn_once(obstacle: str) -> None:
    logger.warning("There is a GPU, but the models run on the CPU, because %s", obstacle)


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
        if is_out_of_memory(error):
            raise too_little_memory() from error
        raise ModelError(f"The model in {folder} could not be loaded: {error}") from error
