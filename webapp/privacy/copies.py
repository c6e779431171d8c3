"""Places that hold copies of comments. An app that has one declares it in an `erasure` module."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.utils.module_loading import autodiscover_modules

ERASED = "[This text was deleted.]"
# Each chunk is a transaction of its own, so that SQLite's write lock is never held for long.
ROWS_A_CHUNK = 500

Row = TypeVar("Row")


@dataclass(frozen=True)
class Copies(Generic[Row]):
    """What was found in one place."""

    name: str
    label: str
    """What will happen there, in words for the admin."""
    rows: Sequence[Row]
    erase_rows: Callable[[Sequence[Row]], None]

    def erase(self) -> None:
        for start in range(0, len(self.rows), ROWS_A_CHUNK):
            self.erase_rows(self.rows[start : start + ROWS_A_CHUNK])


Finder = Callable[[Set[str]], Copies[int]]
"""It is given the texts as `comparable` makes them."""

_declared: list[Finder] = []


def declare(finder: Finder) -> None:
    _declared.append(finder)


def copies_of(texts: Set[str]) -> Iterator[Copies[int]]:
    autodiscover_modules("erasure")
    return (finder(texts) for finder in _declared)
