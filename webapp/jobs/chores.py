"""Work that is due by the clock. An app declares its own in a `chores` module."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.utils.module_loading import autodiscover_modules


@dataclass(frozen=True)
class Chore:
    """Several processes may run one at once, and any of them may be killed in the middle of it."""

    run: Callable[[], object]
    every: timedelta


_declared: list[Chore] = []


def declare(run: Callable[[], object], *, every: timedelta) -> None:
    _declared.append(Chore(run, every))


def all_chores() -> list[Chore]:
    autodiscover_modules("chores")
    return _declared
