"""A file of comments, whatever its format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BufferedReader, FileIO
from itertools import chain, islice
from pathlib import Path

from redaction.errors import InputError
from redaction.files.cells import Cell
from redaction.files.columns import choose_column, find_text_column
from redaction.files.comments import BrokenRecord, Comment, Record
from redaction.files.limits import NO_LIMITS, Limits, check_columns
from redaction.files.readers import read_records
from redaction.files.readers.source import SAMPLE_BYTES, Source

ROWS_THAT_NAME_A_STREAMS_COLUMNS = 16
STARTS_WITH_AN_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"[^"\n]*"\s*:')


@dataclass(frozen=True)
class Table:
    """Made by `open_table`. It holds no rows: each pass over them reads the file again."""

    path: Path
    name: str
    suffix: str
    limits: Limits
    columns: list[str]
    row_count: int

    @property
    def text_column(self) -> str | None:
        return find_text_column(self.columns)

    def rows(self) -> Iterator[dict[str, Cell]]:
        """Every row that isn't empty, with every column. Only `comments` says which could not be read."""
        text_column = self.text_column or self.columns[0]
        return (record.row(self.columns, text_column) for record in self.records())

    def comments(self, column: str | None = None) -> Iterator[Comment]:
        """One comment for each of `rows`, from `column` or else from `text_column`."""
        chosen = choose_column(self.columns, column, self.name)
        return (record.comment(self.columns, chosen) for record in self.records())

    def records(self) -> Iterator[Record]:
        """The rows as they were read, each with its place in the file."""
        return _read_file(self.path, self.name, self.suffix, self.limits)


def open_table(
    path: Path, *, name: str | None = None, suffix: str | None = None, limits: Limits | None = None
) -> Table:
    """Read the file through once, so that it is refused before any work is done on it.

    `name` is the user's name for the file: messages quote it, and it gives the format unless `suffix` does.
    """
    name, limits = name or path.name, limits or NO_LIMITS
    suffix = suffix or Path(name).suffix.lower()
    columns, row_count = _survey(_read_file(path, name, suffix, limits), name, limits)
    return Table(path, name, suffix, limits, columns, row_count)


def stream_comments(
    descriptor: int, *, name: str, suffix: str | None = None, column: str | None = None, limits: Limits | None = None
) -> Iterator[Comment]:
    """Comments as they arrive on an open file descriptor, such as a pipe's, which can be read only once.

    With no `suffix` to give the format, it is JSON Lines if the first line is an object, and plain text if not.
    """
    limits = limits or NO_LIMITS
    with BufferedReader(FileIO(descriptor, closefd=False), SAMPLE_BYTES) as stream:
        suffix = suffix or (".jsonl" if STARTS_WITH_AN_OBJECT.match(stream.peek()) else ".txt")
        records = read_records(Source(stream, name, suffix, limits))
        first = list(islice(records, ROWS_THAT_NAME_A_STREAMS_COLUMNS))
        columns, _ = _survey(first, name, limits)
        chosen = choose_column(columns, column, name)
        for count, record in enumerate(chain(first, records), start=1):
            limits.check_rows(count, name)
            yield record.comment(columns, chosen)


def _read_file(path: Path, name: str, suffix: str, limits: Limits) -> Iterator[Record]:
    try:
        with BufferedReader(FileIO(path), SAMPLE_BYTES) as stream:
            limits.check_bytes(path.stat().st_size, name)
            yield from read_records(Source(stream, name, suffix, limits))
    except OSError as error:
        raise InputError(f"{name} can't be read: {error.strerror or error}.") from error


def _survey(records: Iterable[Record], name: str, limits: Limits) -> tuple[list[str], int]:
    """The columns in the order they first appear, and the number of rows."""
    columns: dict[str, None] = {}
    first_broken, count = None, 0
    for count, record in enumerate(records, start=1):
        limits.check_rows(count, name)
        columns.update(dict.fromkeys(record.cells))
        check_columns(len(columns), name)
        if first_broken is None and isinstance(record, BrokenRecord):
            first_broken = record
    if columns:
        return list(columns), count
    if first_broken:
        raise InputError(f"{name} has no row that can be read: {first_broken.place} {first_broken.fault}.")
    raise InputError(f"{name} is empty: it holds no comments.")
