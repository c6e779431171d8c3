"""Loading converted models into CTranslate2, on CUDA where there is one."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any, Generic, TypeVar

import ctranslate2
from tokenizers import Tokenizer

from redaction.config import Config
from redaction.errors import ModelError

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
    if config.device == "cpu":
        return "cpu"
    if ctranslate2.get_cuda_device_count():
        return "cuda"
    if config.device == "cuda":
        raise ModelError("REPHRAIN_DEVICE is cuda, but no CUDA device was found. Set it to auto or cpu.")
    return "cpu"


def load(kind: Callable[..., Any], folder: Path, config: Config, precision: str = "int8") -> tuple[Any, Tokenizer]:
    """A CTranslate2 `Encoder`, `Translator` or `Generator`, and its tokenizer."""
    device = chosen_device(config)
    compute_type = "auto" if (device, precision) == ("cuda", "int8") else precision
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # It takes a thread a core, up to four, unless OMP_NUM_THREADS says otherwise.
        model = kind(str(folder), device=device, compute_type=compute_type)
    except Exception as error:
        raise ModelError(f"The model in {folder} could not be loaded: {error}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return model, tokenizer
