"""Work that nobody is waiting for gives way to work that somebody is, or stops."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

from redaction.errors import AbandonedError

NICENESS = 10

Value = TypeVar("Value")

is_background = ContextVar("is_background", default=False)
_abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


@contextmanager
def background() -> Iterator[None]:
    """Within this, the thread uses a second copy of each model, which runs at a low priority.

    The thread keeps its own priority. If it lost the CPU while holding Python's lock, every other thread would wait.
    """
    token = is_background.set(True)
    try:
        yield
    finally:
        is_background.reset(token)


@contextmanager
def until(abandoned: Event) -> Iterator[None]:
    """Within this, once the event is set, the thread's next call to a model raises `AbandonedError`."""
    token = _abandoned.set(abandoned)
    try:
        yield
    finally:
        _abandoned.reset(token)


def stop_if_abandoned() -> None:
    if (abandoned := _abandoned.get()) and abandoned.is_set():
        raise AbandonedError("The caller left before the answer was ready.")


def load_apart(load: Callable[[], Value], *, low_priority: bool = False) -> Value:
    """Loading a model sets the thread's OpenMP count, which would leave the caller's PyTorch with one core.

    CTranslate2's threads also inherit the priority of the thread that loads it, which can't get its own back.
    """
    with ThreadPoolExecutor(1, initializer=_lower_priority if low_priority else None) as loader:
        return loader.submit(load).result()


def _lower_priority() -> None:
    # Other systems would lower the whole process.
    if sys.platform == "linux":
        os.nice(NICENESS)
