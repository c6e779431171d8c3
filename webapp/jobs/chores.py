"""Work that is due by the clock. An app declares its own in a `chores` module."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.utils.module_loading import autodiscover_modules

from webapp.jobs.threads import RepeatingThread


@dataclass(frozen=True)
class Chore:
    """Several processes may run one at once, and any of them may be killed in the middle of it."""

    run: Callable[[], object]
    every: timedelta
    needs_home: bool = False
    """It uses files under REPHRAIN_HOME, so the web process runs it in both modes."""


class ChoreThread(RepeatingThread):
    """Each chore has one, so that a slow or failing chore holds up no other."""

    def __init__(self, chore: Chore) -> None:
        super().__init__(f"The chore {getattr(chore.run, '__name__', chore.run)}")
        self.chore = chore

    def step(self) -> float:
        self.chore.run()
        return self.chore.every.total_seconds()


_declared: list[Chore] = []


def declare(run: Callable[[], object], *, every: timedelta, needs_home: bool = False) -> None:
    _declared.append(Chore(run, every, needs_home))


def all_chores() -> list[Chore]:
    autodiscover_modules("chores")
    return _declared
