"""Splitting delimited lines into cells, where a stray quote spoils nothing but its own line."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# The csv module has one limit for the whole process, and its default of 131,072 would refuse a long comment.
csv.field_size_limit(max(csv.field_size_limit(), 16 * 1024 * 1024))


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    space_after_delimiter: bool = False


@dataclass(frozen=True)
class SplitRow:
    cells: list[str]
    lines: list[str]


def split_rows(lines: Iterable[str], dialect: Dialect) -> Iterator[SplitRow]:
    """A line whose quotes break the rules, such as `"Nice" try`, is split as if they were ordinary characters."""
    feed = _RewindableLines(iter(lines))
    reader = csv.reader(feed, delimiter=dialect.delimiter, skipinitialspace=dialect.space_after_delimiter, strict=True)
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = feed.rewind_to_second_line().rstrip("\r\n").split(dialect.delimiter)
        yield SplitRow(cells, feed.finish_row())


class _RewindableLines:
    """Remembers the lines of the row being read, so that those swallowed by an open quote can be read again."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._rewound: deque[str] = deque()
        self._row: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        if self._row and self._rewound:
            # These lines closed no quote the last time. Trying again from each of them would take quadratic time.
            raise csv.Error("a quote is never closed")
        self._row.append(self._rewound.popleft() if self._rewound else next(self._lines))
        return self._row[-1]

    def rewind_to_second_line(self) -> str:
        """Give back all but the row's first line, and return that one."""
        self._rewound.extendleft(reversed(self._row[1:]))
        del self._row[1:]
        return self._row[0]

    def finish_row(self) -> list[str]:
        row, self._row = self._row, []
        return row
